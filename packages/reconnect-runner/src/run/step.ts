import { CodedError, unlessAborted } from '@workbench/common'
import type { ReconnectStep } from '@workbench/plugin-sdk'
import { perform, type RunState, type StepBudget } from './actions.ts'
import { targetOf } from './describe.ts'
import { notLoaded } from './failure.ts'
import { startTimeLimit, type TimeLimit } from './time-limit.ts'

const STEP_TIMEOUT_MS = 10_000

export interface RunBudget {
  signal: AbortSignal
  limit: TimeLimit
}

/** Performs a step within its time. An optional step that runs out of time is skipped. */
export async function runStep(step: ReconnectStep, state: RunState, run: RunBudget): Promise<void> {
  run.signal.throwIfAborted()
  const timeoutMs = step.timeoutMs ?? STEP_TIMEOUT_MS
  const expiry = new AbortController()
  const limit = startTimeLimit(timeoutMs, () => expiry.abort())
  state.stepBeganAt = Date.now()
  const signal = AbortSignal.any([run.signal, expiry.signal])

  let isSending = false
  const time: StepBudget = {
    signal,
    deadline: () => Math.min(limit.deadline(), run.limit.deadline()),
    offTheClock: (work) => run.limit.offTheClock(() => limit.offTheClock(work)),
    async send(input) {
      signal.throwIfAborted()
      isSending = true
      return input().finally(() => {
        isSending = false
      })
    },
  }

  try {
    await unlessAborted(signal, perform(step, state, time))
  } catch (error) {
    if (!expiry.signal.aborted || error !== expiry.signal.reason) throw error
    // Input that is on its way cannot be called back, except by closing the context.
    if (isSending || !step.optional) throw timedOut(step, timeoutMs, state, isSending)
  } finally {
    limit.cancel()
  }
}

function timedOut(step: ReconnectStep, timeoutMs: number, state: RunState, isSending: boolean) {
  if ('goto' in step) {
    return notLoaded(new URL(state.site.resolve(step.goto)).host, `no answer in ${timeoutMs} ms`)
  }
  const { status = 0 } = state.traffic.page ?? {}
  const hint =
    status >= 400
      ? `The page came with the status ${status}.`
      : 'The site may have changed its login, or may want something more.'
  const message = `${describe(step)} within ${timeoutMs} ms. ${hint} Connect by hand to see.`
  return new CodedError('STEP_TIMEOUT', message, { details: { isSending } })
}

function describe(step: Exclude<ReconnectStep, { goto: string }>): string {
  if ('waitUrl' in step) return 'The page did not reach the address in the recipe'
  if ('waitFor' in step) return `The page did not show ${targetOf(step.waitFor, step)}`
  if ('fill' in step) return `The page did not let ${targetOf(step.fill, step)} be filled`
  const action =
    'click' in step ? `Clicking ${targetOf(step.click, step)}` : `Pressing ${step.press}`
  return `${action} was not possible or did not finish`
}
