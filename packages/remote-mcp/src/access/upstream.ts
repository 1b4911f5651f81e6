import { messageOf } from '@workbench/common'
import type { Account } from '@workbench/core'
import { hasKey } from '../servers/keys.ts'
import type { Observation, Upstream } from '../upstream.ts'
import { check } from './check.ts'
import type { Access, AccessContext } from './context.ts'
import { credentialsOf } from './credentials.ts'
import { doubtFrom, newsIn } from './observe.ts'
import type { Rechecks } from './rechecks.ts'
import { rehearse } from './sign-in.ts'
import { keyRefused, type ServerStatus, statusOf } from './status.ts'

type State = ServerStatus['state']

/** A server that needs no sign-in has an account too, so that it counts wherever accounts do. */
function accountsOf(access: Access, state: State): Account[] {
  const { server, signIn, findings } = access
  const account = (kind: string, works: boolean, connectedAt: number) => ({
    integration: server.name,
    account: 'default',
    kind,
    config: {},
    status: works ? ('connected' as const) : ('needs_reconnect' as const),
    isDefault: true,
    connectedAt,
  })
  if (signIn.at) return [account('remote', !signIn.dead, signIn.at)]
  if (state !== 'open' && state !== 'key_refused') return []
  const kind = hasKey(server) ? 'remote-key' : 'remote-open'
  return [account(kind, state === 'open', findings.openAt ?? 0)]
}

/** What a link to the server will run into. */
function signInProblemOf(access: Access, state: State, now: number) {
  const { signInProblem, offersSignIn, startedAt } = access.findings
  if (state !== 'key_refused') return signInProblem
  const canSignIn = offersSignIn || startedAt !== undefined || access.server.app !== undefined
  if (!access.canManage && !canSignIn) return { ...keyRefused(access), at: now }
  // A server that admits no clients may still take a new key.
  return signInProblem?.code === 'CLIENT_REFUSED' ? undefined : signInProblem
}

/** The relay's view of a server. */
export function upstreamOf(context: AccessContext, rechecks: Rechecks, access: Access): Upstream {
  const { userId, server, signIn } = access
  const { name, url, headers } = server
  const latest = () => context.accessOf(userId, server)
  const { state } = statusOf(access, context.now())
  const usesKey = !signIn.signedIn && hasKey(server)
  let observing = Promise.resolve()

  async function record(seen: Observation) {
    const known = await latest()
    const news = newsIn(seen, known, context.now())
    if (news) await context.note(access, news)
    const doubt = doubtFrom(seen, known)
    if (doubt) void rechecks.recheck(access, doubt)
  }

  async function keyRefusal(status: number) {
    await observing
    // A 403 may concern one tool alone, so the key counts as refused only if a probe is too.
    if (status === 403) await rechecks.recheck(access, 'refused')
    const known = await latest()
    const isRefused = statusOf(known, context.now()).state === 'key_refused'
    return isRefused ? keyRefused(known).message : undefined
  }

  async function checkSignIn() {
    if (usesKey) await check(context, await latest())
    const known = await latest()
    // At the link the key can be replaced, whether or not a sign-in could start.
    if (statusOf(known, context.now()).state !== 'key_refused') await rehearse(context, known)
  }

  return {
    name,
    identity: `${userId}/${name}`,
    userId,
    url,
    headers,
    effects: access.effects,
    revision: `${server.revision}/${signIn.at ?? ''}`,
    ...credentialsOf(context, access),
    ...(usesKey && { keyRefusal }),

    checkSignIn,
    status: {
      connected: state === 'open' || state === 'signed_in',
      accounts: accountsOf(access, state),
      signInProblem: signInProblemOf(access, state, context.now()),
      ...(state === 'unchecked' && { checkStatus: () => rechecks.checkNew(access) }),
      ...(state === 'unreachable' && {
        checkStatus: async () => void rechecks.recheck(access, 'unknown'),
      }),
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
