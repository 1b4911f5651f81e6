import { CodedError, type Logger, messageOf } from '@workbench/common'
import type { AuthMode } from '@workbench/connections'
import type { Credential, Definition } from '@workbench/core'
import type { EgressInit } from '@workbench/egress'
import { send } from '../send.ts'
import { isServer, type Server, type Target } from '../servers/server.ts'
import type { Sender } from '../upstream.ts'
import type { SignInFlow } from './flow.ts'
import type { Tokens } from './tokens.ts'

export interface RemoteModeOptions {
  senderOf(target: Target): Sender
  flow: Pick<SignInFlow, 'start'>
  tokens: Pick<Tokens, 'revoke'>
  log: Pick<Logger, 'warn'>
}

/** How the auth type `remote` signs in, sends a request and signs out. */
export function remoteMode({ senderOf, flow, tokens, log }: RemoteModeOptions): AuthMode {
  return {
    open: async (definition, connection) =>
      credentialOf(
        senderOf({ server: asServer(definition), userId: connection.ownerId, connection }),
      ),

    openWithoutAccount: async (definition, userId) =>
      credentialOf(senderOf({ server: asServer(definition), userId })),

    startSignIn: (definition, ref, { returnTo }) => flow.start(asServer(definition), ref, returnTo),

    ended: (definition, connection) =>
      tokens.revoke(asServer(definition), connection).catch((error) => {
        log.warn({ server: definition.name, reason: messageOf(error) }, 'A token was not revoked')
      }),
  }
}

function asServer(definition: Definition): Server {
  if (isServer(definition)) return definition
  throw new CodedError('WRONG_AUTH_TYPE', `${definition.name} is not a remote MCP server.`)
}

function credentialOf(sender: Sender): Credential {
  const secrets = [...sender.keys]
  const onToken = (token: string) => void secrets.push(token)
  return {
    config: {},
    secrets: () => secrets,

    async getToken() {
      throw new CodedError('NOT_ALLOWED', `The token of ${sender.name} is not handed out.`)
    },

    async http(url, { method = 'GET', headers, body, signal, raw, pace }: EgressInit = {}) {
      if (String(url) !== sender.url) {
        const message = `The credentials of ${sender.name} go only to its own URL.`
        throw new CodedError('HOST_NOT_ALLOWED', message)
      }
      return send(sender, {
        method,
        headers,
        body,
        signal: signal ?? undefined,
        raw,
        pace,
        onToken,
      })
    },
  }
}
