import { unlessAborted } from '@workbench/common'
import type { ReconnectStep } from '@workbench/plugin-sdk'
import { perform, type RunState, type StepBudget } from './actions.ts'
import { failure } from './failure.ts'

const STEP_TIMEOUT_MS = 10_000

export interface RunBudget {
  signal: AbortSignal
  deadline: number
}

/** Performs a step within its time. An optional step that runs out of time is skipped. */
export async function runStep(step: ReconnectStep, state: RunState, run: RunBudget): Promise<void> {
  run.signal.throwIfAborted()
  const timeoutMs = step.timeoutMs ?? STEP_TIMEOUT_MS
  const timedOut = failure(
    'STEP_TIMEOUT',
    `${describe(step)} within ${timeoutMs} ms. The site may have refused the credentials or changed its login. Connect by hand to see.`,
  )
  const expiry = new AbortController()
  const timer = setTimeout(() => expiry.abort(timedOut), timeoutMs)
  const signal = AbortSignal.any([run.signal, expiry.signal])

  let isSending = false
  const time: StepBudget = {
    signal,
    deadline: Math.min(Date.now() + timeoutMs, run.deadline),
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
    // Input that is on its way cannot be called back, except by closing the context.
    const isSkipped = step.optional && error === timedOut && !isSending
    if (!isSkipped) throw error
  } finally {
    clearTimeout(timer)
  }
}

function describe(step: ReconnectStep): string {
  if ('goto' in step) return 'The page did not load'
  if ('waitUrl' in step) return 'The page did not reach the address in the recipe'
  if ('waitFor' in step) return `"${step.waitFor}" did not appear`
  if ('click' in step) return `Clicking "${step.click}" was not possible or did not finish`
  if ('fill' in step) return `No editable input "${step.fill}" could be filled`
  return `Pressing ${step.press} was not possible or did not finish`
}
