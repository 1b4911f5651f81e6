import { parseChallenge } from '@workbench/mcp-signins'
import { hasKey } from '../servers/keys.ts'
import type { Observation } from '../upstream.ts'
import type { Findings } from './findings.ts'
import type { Doubt } from './rechecks.ts'
import type { Standing } from './status.ts'

/** How often a challenge that keeps coming is stored again, to keep it recent. */
const REPEAT_MS = 60_000

/** What a request adds to what is known. Nearly always nothing, and then nothing is written. */
export function newsIn(seen: Observation, standing: Standing, now: number): Findings | undefined {
  const { unreachable, challenge } = standing.findings
  if (seen.kind === 'unreachable') {
    const { message } = seen
    if (unreachable?.message === message) return undefined
    return { unreachable: { code: 'UPSTREAM_UNREACHABLE', message } }
  }
  if (seen.kind !== 'challenged') return undefined

  const reached = unreachable && { unreachable: undefined }
  const { error, resourceMetadata } = parseChallenge(seen.challenge)
  // A refused token is renewed, which needs no challenge.
  if (standing.signIn.signedIn && error !== 'insufficient_scope') return reached
  const isRepeat = challenge?.value === seen.challenge && now - challenge.at < REPEAT_MS
  if (isRepeat) return reached
  return {
    ...reached,
    access: 'sign_in',
    offersSignIn: resourceMetadata !== undefined,
    challenge: { value: seen.challenge, at: now },
  }
}

/** Whether a request disagrees with what is known, so that the server should be checked. */
export function doubtFrom({ kind }: Observation, standing: Standing): Doubt | undefined {
  const { server, signIn, findings } = standing
  if (kind === 'failed') return findings.unreachable ? undefined : 'failed'
  if (kind === 'answered') {
    const works = signIn.signedIn || (findings.access === 'open' && findings.openAt !== undefined)
    return works && !findings.unreachable ? undefined : 'answered'
  }
  // A probe that is refused too can later show that the key works again.
  const isKeyRefusal = kind === 'challenged' && !signIn.signedIn && hasKey(server)
  return isKeyRefusal && !findings.refusesProbe ? 'refused' : undefined
}
