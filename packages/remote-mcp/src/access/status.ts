import type { Status } from '@workbench/mcp-signins'
import { hasKeyInUrl, keyHeadersOf } from '../servers/keys.ts'
import { hasHeaders, type RemoteServer } from '../servers/store.ts'
import type { Effects } from '../upstream.ts'
import type { Findings, Problem } from './findings.ts'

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

/** One user's standing with one server. */
export interface Standing {
  userId: string
  server: RemoteServer
  /** Whether the user may change it. */
  canManage: boolean
  signIn: Status
  findings: Findings
  effects: Effects
}

export interface ServerStatus {
  state:
    | 'unchecked'
    | 'open'
    | 'needs_sign_in'
    | 'key_refused'
    | 'signed_in'
    | 'expired'
    | 'unreachable'
    | 'problem'
  /** What is wrong, and what to do. */
  problem?: Problem
}

export const recentChallenge = ({ challenge }: Findings, now: number) =>
  challenge && now - challenge.at < RECENT_MS ? challenge.value : undefined

/** What looks like a key in a URL may be a tenant's id, so there an offer of OAuth counts first. */
const reliesOnKey = ({ server, findings }: Standing) =>
  keyHeadersOf(server).length > 0 || (hasKeyInUrl(server) && !findings.offersSignIn)

export function statusOf(standing: Standing, now: number): ServerStatus {
  const { server, signIn, findings } = standing
  const { access, openAt, unreachable, signInProblem } = findings
  if (unreachable) return { state: 'unreachable', problem: unreachable }

  const isLasting = LASTING.includes(signInProblem?.code ?? '')
  const problem =
    signInProblem && (isLasting || now - signInProblem.at < RECENT_MS)
      ? { code: signInProblem.code, message: signInProblem.message }
      : undefined
  if (signIn.dead) return { state: 'expired', problem: problem ?? expired(server) }
  if (signIn.signedIn) return { state: 'signed_in', problem }
  const isRefused = access === 'sign_in' || recentChallenge(findings, now) !== undefined
  if (isRefused && reliesOnKey(standing)) {
    return { state: 'key_refused', problem: problem ?? keyRefused(standing) }
  }
  if (isLasting) return { state: 'problem', problem }
  if (isRefused) return { state: 'needs_sign_in', problem: problem ?? notSignedIn(server) }
  return { state: openAt === undefined ? 'unchecked' : 'open', problem }
}

export function keyRefused({ server, canManage, findings }: Standing): Problem {
  const mend = canManage
    ? 'Replace the key'
    : 'Everyone shares that key, so ask an admin to replace it'
  const orSignIn = findings.offersSignIn ? ', or sign in instead' : ''
  return { code: 'KEY_REFUSED', message: `${server.name} refused its key. ${mend}${orSignIn}.` }
}

const expired = ({ name }: RemoteServer): Problem => ({
  code: 'EXPIRED',
  message: `${name} no longer accepts the sign-in, so its tools fail. Sign in again.`,
})

const notSignedIn = (server: RemoteServer): Problem => ({
  code: 'NOT_SIGNED_IN',
  message: hasHeaders(server)
    ? `${server.name} did not accept its headers. Correct them, or sign in.`
    : `Sign in to ${server.name} once, and all your agents can use it.`,
})
