import type { Status } from '@workbench/mcp-signins'
import { hasHeaders, type RemoteServer } from '../servers/store.ts'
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
  signIn: Status
  findings: Findings
}

export interface ServerStatus {
  state:
    | 'unchecked'
    | 'open'
    | 'needs_sign_in'
    | 'signed_in'
    | 'expired'
    | 'unreachable'
    | 'problem'
  /** What is wrong, and what to do. */
  problem?: Problem
}

export const recentChallenge = ({ challenge }: Findings, now: number) =>
  challenge && now - challenge.at < RECENT_MS ? challenge.value : undefined

export function statusOf({ server, signIn, findings }: Standing, now: number): ServerStatus {
  const { access, unreachable, signInProblem } = findings
  if (unreachable) return { state: 'unreachable', problem: unreachable }

  const isLasting = LASTING.includes(signInProblem?.code ?? '')
  const problem =
    signInProblem && (isLasting || now - signInProblem.at < RECENT_MS)
      ? { code: signInProblem.code, message: signInProblem.message }
      : undefined
  if (signIn.dead) return { state: 'expired', problem: problem ?? expired(server) }
  if (signIn.signedIn) return { state: 'signed_in', problem }
  if (isLasting) return { state: 'problem', problem }
  if (access === 'sign_in' || recentChallenge(findings, now) !== undefined) {
    return { state: 'needs_sign_in', problem: problem ?? notSignedIn(server) }
  }
  return { state: access ?? 'unchecked', problem }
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
