import { codeOf, type Fetch, isCodedError, messageOf } from '@workbench/common'
import {
  type ConnectionRef,
  type Credential,
  type Definition,
  redactText,
  toolContext,
  withDeadline,
} from '@workbench/core'
import { forCall } from './for-call.ts'
import { checksOf, noteReplies } from './replies.ts'

const TIMEOUT_MS = 10_000

export interface ProbeResult {
  /** `failed` is an answer that no working connection gets, and `unknown` is none, or an outage. */
  verdict: 'works' | 'refused' | 'failed' | 'unknown'
  /** The service's words or the failure, with no secret in it. */
  reason: string
}

/** Runs the manifest's probe with a credential. Nothing if it has none. Never rejects. */
export async function runProbe(
  { auth }: Definition,
  credential: Credential,
  { ownerId }: ConnectionRef,
  publicFetch: Fetch,
): Promise<ProbeResult | undefined> {
  const { probe, isProbeGuessed } = checksOf(auth)
  if (!probe) return undefined
  const replies = noteReplies(auth, credential.http)
  let thrown: unknown
  try {
    await withDeadline({ timeoutMs: TIMEOUT_MS }, async ({ signal }) => {
      const ctx = toolContext(
        ownerId,
        forCall(credential, { signal, http: replies.http, publicFetch }),
      )
      const result = await probe(ctx)
      if (result instanceof Response && !result.bodyUsed) await result.body?.cancel()
    })
  } catch (error) {
    thrown = error
  }

  const { isRefused, isAccepted, lastStatus } = replies
  const said = thrown === undefined ? `It answered ${lastStatus}.` : messageOf(thrown)
  const reason =
    codeOf(thrown) === 'TIMEOUT' ? 'It did not answer.' : redactText(said, credential.secrets())
  if (isRefused && !(isProbeGuessed && isAccepted)) return { verdict: 'refused', reason }
  // A service that says what a key may not do has recognized the key.
  if (isAccepted || lastStatus === 401 || lastStatus === 403) return { verdict: 'works', reason }
  if (isProbeGuessed) return undefined
  const isWrongAddress =
    (lastStatus ?? (isCodedError(thrown) && thrown.details.status)) === 404 ||
    codeOf(thrown) === 'HOST_NOT_ALLOWED'
  return { verdict: isWrongAddress ? 'failed' : 'unknown', reason }
}
