import { codeOf, messageOf } from '@workbench/common'
import type { UserIntegration } from '@workbench/gateway'
import type { Observation, Upstream } from '@workbench/mcp-relay'
import { hasHeaders } from '../servers/store.ts'
import type { Access, AccessContext } from './context.ts'
import { newsIn } from './observe.ts'
import { rehearse } from './sign-in.ts'
import { statusOf } from './status.ts'

function integrationOf(context: AccessContext, access: Access): UserIntegration {
  const { server, signIn, findings } = access
  const { state } = statusOf(access, context.now())
  const status = signIn.dead ? 'needs_reconnect' : 'connected'
  const account = { integration: server.name, account: 'default', kind: 'remote', config: {} }
  return {
    name: server.name,
    version: 'remote',
    displayName: server.name,
    description: `The MCP server at ${new URL(server.url).host}.`,
    categories: ['remote server'],
    hasLogo: false,
    auth: { type: 'remote' },
    connected: state === 'open' || state === 'signed_in',
    accounts: signIn.at ? [{ ...account, status, isDefault: true, connectedAt: signIn.at }] : [],
    signInProblem: findings.signInProblem,
    checkSignIn: () => rehearse(context, access),
  }
}

/** The relay's view of a server. */
export function upstreamOf(context: AccessContext, access: Access): Upstream {
  const { userId, server, reach, signIn } = access
  const { name, url, headers } = server
  const signIns = context.signInsOf(access)
  const latest = () => context.accessOf(userId, server)
  let observing = Promise.resolve()

  async function record(seen: Observation) {
    const news = newsIn(seen, await latest(), context.now())
    if (news) await context.note(access, news)
  }

  function noticeEnd(error: unknown): never {
    if (['EXPIRED', 'NOT_SIGNED_IN'].includes(codeOf(error) ?? '')) context.changed(access)
    throw error
  }

  return {
    name,
    url,
    headers,
    revision: `${server.revision}/${signIn.at ?? ''}`,
    integration: integrationOf(context, access),
    fetch: signIn.signedIn || hasHeaders(server) ? reach.confidential : reach.open,

    async token() {
      // A new sign-in makes a new revision, with the fetch that fits it.
      if (!signIn.signedIn) return undefined
      return signIns.token(name, url).catch(noticeEnd)
    },

    renew: (stale) => signIns.renew(name, stale, url).catch(noticeEnd),

    async rejected(token) {
      await signIns.rejected(name, token)
      context.changed(access)
    },

    observed(seen) {
      // In turn, so that of many requests that saw the same, one writes it.
      observing = observing
        .then(() => record(seen))
        .catch((error) => {
          const fields = { server: name, reason: messageOf(error) }
          context.log.warn(fields, "A remote server's status was not stored")
        })
    },
  }
}
