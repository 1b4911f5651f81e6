import { CodedError } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import type { Hold, RunReport } from '@workbench/reconnect-runner'
import type { SiteAccount } from '../site.ts'

/** Why nothing logged back in. */
export interface ReconnectFailure {
  /** Whole sentences. */
  message: string
  reason: string
  step?: number
  cooldownUntil?: number
  /** The account has never had a session. */
  isFirstLogin?: boolean
}

export function notConnected({ name }: SiteAccount, failure?: ReconnectFailure) {
  const { message = '', isFirstLogin, ...details } = failure ?? {}
  const state = isFirstLogin ? `${name} is not logged in yet.` : `The session on ${name} has ended.`
  return new CodedError('NOT_CONNECTED', `${state} ${message}`.trim(), { details })
}

export function failedRun(run: Pick<RunReport, 'step' | 'reason' | 'message'>): ReconnectFailure {
  const { step, reason = 'INTERRUPTED', message } = run
  const where = step === undefined ? '' : ` at step ${step}`
  return { message: `Logging in failed${where} (${reason}): ${message}`, reason, step }
}

export function coolingDown(ref: ConnectionRef, { until, run, entry }: Hold): ReconnectFailure {
  const wait = `No login runs by itself before ${new Date(until).toISOString()}.`
  const isOwn = run.integration === ref.integration && run.account === ref.account
  if (isOwn && run.outcome === 'failed') {
    const failed = failedRun(run)
    return { ...failed, message: `${failed.message} ${wait}`, cooldownUntil: until }
  }
  // The other integration goes unnamed, since this agent may not be allowed to know of it.
  const cause = entry ? 'Another login with the same secret failed.' : 'A login ran a moment ago.'
  const reason = entry ? 'SECRET_HELD' : 'COOLDOWN'
  return { message: `${cause} ${wait}`, reason, cooldownUntil: until }
}
