import { CodedError, type Fetch } from '@workbench/common'
import { type Connection, parseAccount, type ToolCall } from '@workbench/core'
import { followRedirects } from '@workbench/egress'
import type { Integration } from '@workbench/plugin-sdk'
import type { CachedConnectionStore } from './cached.ts'
import type { AuthModes, Credential } from './mode.ts'

export type OpenCredential = (
  integration: Integration,
  call: ToolCall,
) => Promise<{ credential: Credential; connection?: Connection }>

interface Deps {
  connections: CachedConnectionStore
  modes: AuthModes
  /** For integrations that need no sign-in. */
  fetch: Fetch
}

export function createCredentials({ connections, modes, fetch }: Deps): OpenCredential {
  const anonymous: Credential = {
    http: followRedirects(fetch),
    config: {},
    secrets: () => [],
    async getToken() {
      throw new CodedError('NOT_CONNECTED', 'This integration has no sign-in, and so no token.')
    },
  }

  async function notConnected(userId: string, name: string, account: string | undefined) {
    const accounts = (await connections.list(userId))
      .filter(({ integration }) => integration === name)
      .map((connection) => connection.account)
    if (accounts.length === 0) return new CodedError('NOT_CONNECTED', `${name} is not connected.`)
    return new CodedError('NOT_CONNECTED', `${name} has no account "${account}".`, {
      details: { accounts },
    })
  }

  return async (integration, call) => {
    const { userId, account } = call
    const { name, auth } = integration
    if (auth.type === 'none') return { credential: anonymous }
    const label = parseAccount(account)
    const connection = await connections.getCached(userId, name, label)
    if (!connection) throw await notConnected(userId, name, label)
    call.onAccount?.(connection.account)
    const credential = await modes[auth.type]?.open(integration, connection, call)
    if (credential) return { credential, connection }
    throw new CodedError('NOT_CONNECTED', `The sign-in to ${name} has ended.`)
  }
}
