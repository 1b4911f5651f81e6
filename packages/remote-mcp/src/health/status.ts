import type { Account, Health, Problem, Status } from '@workbench/core'
import { hasKeyInUrl, keyHeadersOf } from '../servers/keys.ts'
import { hasHeaders, type StoredServer } from '../servers/server.ts'
import type { ServerState } from './state.ts'

/** Longer than a connect link lasts by default. */
const RECENT_MS = 15 * 60_000

/** Trying again does not mend these. */
const LASTING = [
  'NO_REGISTRATION',
  'CLIENT_REFUSED',
  'REGISTRATION_FAILED',
  'ISSUER_MISMATCH',
  'BAD_METADATA',
  'HOST_NOT_ALLOWED',
]

/** The states of `/api/servers`, each with the health that it means. */
const HEALTH = {
  unchecked: 'unchecked',
  open: 'connected',
  signed_in: 'connected',
  needs_sign_in: 'needs_sign_in',
  problem: 'needs_sign_in',
  key_refused: 'needs_reconnect',
  expired: 'needs_reconnect',
  unreachable: 'unreachable',
} satisfies Record<string, Health['state']>

export interface ServerStatus {
  state: keyof typeof HEALTH
  /** What is wrong, and what to do. */
  problem?: Problem
}

/** All that a status is worked out from. */
export interface Facts {
  server: StoredServer
  state: ServerState
  /** Absent when the user has not signed in. */
  account?: Pick<Account, 'status' | 'connectedAt'>
  /** Whether the user may replace the server's key. */
  canManage: boolean
  now: number
}

export const recentChallenge = ({ challenge }: ServerState, now: number) =>
  challenge && now - challenge.at < RECENT_MS ? challenge : undefined

export function serverStatus(facts: Facts): ServerStatus {
  const { server, state, account, now } = facts
  const { unreachable, signInProblem } = state
  if (unreachable) return { state: 'unreachable', problem: unreachable }

  const isLasting = LASTING.includes(signInProblem?.code ?? '')
  const problem =
    signInProblem && (isLasting || now - signInProblem.at < RECENT_MS)
      ? { code: signInProblem.code, message: signInProblem.message }
      : undefined
  if (account?.status === 'connected') return { state: 'signed_in', problem }
  if (account) return { state: 'expired', problem: problem ?? expired(server) }
  if (isKeyRefused(facts)) return { state: 'key_refused', problem: problem ?? keyRefused(facts) }
  if (isLasting) return { state: 'problem', problem }
  if (isRefused(facts)) return { state: 'needs_sign_in', problem: problem ?? notSignedIn(server) }
  return { state: state.openAt === undefined ? 'unchecked' : 'open', problem }
}

/** The same, as the catalogue and connect links read it. */
export function integrationStatus(facts: Facts): Status {
  const { state, problem } = serverStatus(facts)
  return {
    health: { state: HEALTH[state], problem },
    worksSince: state === 'open' ? facts.state.openAt : undefined,
    signInProblem: state === 'key_refused' ? problemAtKeyLink(facts) : facts.state.signInProblem,
  }
}

/** A link to a server that refuses its key helps only someone who can replace it, or sign in. */
function problemAtKeyLink(facts: Facts) {
  const { signInProblem, offersSignIn, startedAt } = facts.state
  const canSignIn = offersSignIn || startedAt !== undefined || facts.server.spec.app !== undefined
  if (!facts.canManage && !canSignIn) return { ...keyRefused(facts), at: facts.now }
  // A server that admits no clients may still take a new key.
  return signInProblem?.code === 'CLIENT_REFUSED' ? undefined : signInProblem
}

type Refusal = Pick<Facts, 'server' | 'state' | 'now'>

const isRefused = ({ state, now }: Refusal) =>
  state.needsSignIn === true || recentChallenge(state, now) !== undefined

/** What looks like a key in a URL may be a tenant's id, so there an offer of OAuth counts first. */
export function isKeyRefused(facts: Refusal): boolean {
  if (!isRefused(facts)) return false
  const { spec } = facts.server
  return keyHeadersOf(spec).length > 0 || (hasKeyInUrl(spec) && !facts.state.offersSignIn)
}

export function keyRefused({ server, canManage, state }: Facts): Problem {
  const mend = canManage
    ? 'Replace the key'
    : 'Everyone shares that key, so ask an admin to replace it'
  const orSignIn = state.offersSignIn ? ', or sign in instead' : ''
  return { code: 'KEY_REFUSED', message: `${server.name} refused its key. ${mend}${orSignIn}.` }
}

const expired = ({ name }: StoredServer): Problem => ({
  code: 'EXPIRED',
  message: `${name} no longer accepts the sign-in, so its tools fail. Sign in again.`,
})

const notSignedIn = ({ name, spec }: StoredServer): Problem => ({
  code: 'NOT_SIGNED_IN',
  message: hasHeaders(spec)
    ? `${name} did not accept its headers. Correct them, or sign in.`
    : `Sign in to ${name} once, and all your agents can use it.`,
})
