import { CodedError } from '@workbench/common'
import type { Definition } from '@workbench/core'
import { createHostList, credentialFetch, type NodeReply, toNodeReply } from '@workbench/egress'
import type { CloneUrlRequest } from '@workbench/plugin-sdk'
import type { AccessTokens } from '../access-tokens.ts'
import { hasTypedHost, joinPath, openConnection } from '../connection.ts'
import type { ProxyOptions } from '../options.ts'
import { type Repository, requireGitAccess } from '../permissions.ts'
import { type Door, recordWrite, relayInit, runTransfer } from '../stream/exchange.ts'
import { sendReply } from '../stream/reply.ts'
import { requireGit } from './clone-urls.ts'

const TARGET = /^\/git\/(?<token>[\w-]+)(?<path>\/.*)$/
const BODY_HEADERS = ['content-type', 'content-length', 'content-encoding']
const REQUEST_HEADERS = [...BODY_HEADERS, 'accept', 'git-protocol', 'user-agent']
const REPLY_HEADERS = [...BODY_HEADERS, 'retry-after']

export function createGitDoor(options: ProxyOptions, tokens: AccessTokens<Repository>): Door {
  const { definitions, network, isListedInstance } = options

  /** A host that a user typed may be private, or plain http, only if someone else has listed it. */
  function networkOf(definition: Definition, base: URL) {
    if (definition.trust !== 'operator') return { fetch: network.publicOnly }
    if (
      !hasTypedHost(requireGit(definition).baseUrl) ||
      isListedInstance(definition, base.origin)
    ) {
      return { fetch: network.trusted, plainHttpOrigins: [base.origin] }
    }
    const { auth } = definition
    const allowedHosts = ('allowedHosts' in auth && auth.allowedHosts) || []
    if (createHostList(allowedHosts).allows(base)) return { fetch: network.trusted, allowedHosts }
    return { fetch: network.publicOnly }
  }

  return async ({ incoming, outgoing }) => {
    const { token = '', path = '' } = TARGET.exec(incoming.url ?? '')?.groups ?? {}
    const found = await tokens.verify(token)
    if (!found) {
      // A 401 would make Git ask for a password.
      const message = 'This URL has expired or was revoked. Get a new one from the clone-URL tool.'
      throw new CodedError('NOT_ALLOWED', message)
    }
    const { caller, scope } = found
    const push = isPush(path)
    const { integration, account } = scope
    const entry = { integration, tool: push ? 'git push' : 'git fetch', account }
    const effect = push ? 'write' : 'read'

    await runTransfer(options, caller, { door: 'git', entry, outgoing }, async (pending) => {
      requireRoute(incoming.method, path, scope)
      const definition = await definitions.require(caller.userId, integration)
      const git = requireGit(definition)
      const call = await pending.authorize({
        definition,
        account,
        uses: [{ tool: entry.tool, effect }],
        rule(current) {
          requireGitAccess(current, { ...scope, push })
          return 'allow'
        },
      })
      const { credential, base, send } = await openConnection(call, git.baseUrl)
      const username =
        (credential.config.authMethod === 'token' && git.tokenUsername) || git.username
      // An API key is stored as its header's whole value, which may start with a scheme.
      const password = (await credential.getToken()).replace(/^\w+ +/, '')
      const basic = Buffer.from(`${username}:${password}`).toString('base64')
      call.conceal(() => [basic])
      const fetch = credentialFetch({
        ...networkOf(definition, base),
        allowedOrigins: [base.origin],
        headers: () => ({ authorization: `Basic ${basic}` }),
      })

      await call.offTheClock(async () => {
        const init = await relayInit(incoming, pick(incoming.headers, REQUEST_HEADERS), call.signal)
        const reply = toNodeReply(await send(joinPath(base, path), init, fetch))
        refuseChallengeOrRedirect(reply, integration)
        await recordWrite(pending, effect, reply.status)
        const headers = pick(reply.headers, REPLY_HEADERS)
        await sendReply(
          outgoing,
          { ...reply, headers },
          { host: base.host, secrets: pending.secrets() },
        )
      })
    })
  }
}

function pick(headers: NodeReply['headers'], names: string[]): Record<string, string> {
  const present = names.filter((name) => headers[name] !== undefined)
  return Object.fromEntries(present.map((name) => [name, String(headers[name])]))
}

/** A 401 would make Git ask for a password, and a redirect could lead to another repository. */
function refuseChallengeOrRedirect({ status }: NodeReply, integration: string): void {
  if (status === 401) {
    const message = `${integration} refused the connection's token for Git. Check its scopes, or connect again.`
    throw new CodedError('UPSTREAM_ERROR', message)
  }
  if (status >= 300 && status < 400) {
    const message = `${integration} answered with a redirect. If the repository has moved, get a URL for its new name.`
    throw new CodedError('UPSTREAM_ERROR', message)
  }
}

/** All of smart HTTP: https://git-scm.com/docs/http-protocol */
const ROUTES = [
  { method: 'GET', ending: 'info/refs?service=git-upload-pack' },
  { method: 'POST', ending: 'git-upload-pack' },
  { method: 'GET', ending: 'info/refs?service=git-receive-pack' },
  { method: 'POST', ending: 'git-receive-pack' },
]

const isPush = (path: string) => path.endsWith('git-receive-pack')

/** `path` is compared whole with the few that are served, so there is nothing in it to parse. */
function requireRoute(method: string | undefined, path: string, opened: CloneUrlRequest) {
  const { repositoryPath } = opened
  const isServed = ROUTES.some(
    (it) => it.method === method && path === `/${repositoryPath}.git/${it.ending}`,
  )
  if (!isServed) {
    throw new CodedError(
      'NOT_ALLOWED',
      `This URL serves fetch and push for ${repositoryPath} alone: no other repository, and no Git LFS.`,
    )
  }
  if (isPush(path) && !opened.push) {
    throw new CodedError('NOT_ALLOWED', 'This URL is read-only. Ask for one with push: true.')
  }
}
