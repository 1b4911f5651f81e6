import type { Observation } from '@workbench/mcp-relay'
import { parseChallenge } from '@workbench/mcp-signins'
import type { Findings } from './findings.ts'
import type { Standing } from './status.ts'

/** How often a challenge that keeps coming is stored again, to keep it recent. */
const REPEAT_MS = 60_000

/** What a request adds to what is known. Nearly always nothing, and then nothing is written. */
export function newsIn(seen: Observation, standing: Standing, now: number): Findings | undefined {
  const { signedIn } = standing.signIn
  const { access, unreachable, challenge } = standing.findings
  if (seen.kind === 'unreachable') {
    const { message } = seen
    if (unreachable?.message === message) return undefined
    return { unreachable: { code: 'UPSTREAM_UNREACHABLE', message } }
  }

  const reached = unreachable && { unreachable: undefined }
  if (seen.kind === 'answered') {
    return signedIn || access === 'open' ? reached : { ...reached, access: 'open' }
  }
  // A refused token is renewed, which needs no challenge.
  if (signedIn && parseChallenge(seen.challenge).error !== 'insufficient_scope') return reached
  const isRepeat = challenge?.value === seen.challenge && now - challenge.at < REPEAT_MS
  if (isRepeat) return reached
  return { ...reached, access: 'sign_in', challenge: { value: seen.challenge, at: now } }
}
