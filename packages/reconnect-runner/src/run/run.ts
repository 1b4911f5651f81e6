import { closeContext, unlessAborted } from '@workbench/common'
import { type Recipe, validateRecipe } from '@workbench/plugin-sdk'
import type { Dialog, Frame } from 'playwright-core'
import { watchTraffic } from '../page/traffic.ts'
import { openWorld } from '../page/world.ts'
import type { RunState } from './actions.ts'
import { awaitDeadEnd } from './diagnose.ts'
import { asFailure, type Failure, failure } from './failure.ts'
import { secretSlots } from './placeholders.ts'
import { describeSite } from './site.ts'
import { runStep } from './step.ts'
import { awaitSession, findSession, runUnlessSignedIn, type Session } from './success.ts'
import { startTimeLimit, type TimeLimit } from './time-limit.ts'
import type { RunOptions, RunResult } from './types.ts'

const RUN_TIMEOUT_MS = 30_000

/** How far a run has come. Its result reports this, whether it succeeds or fails. */
interface Progress {
  step?: number
  stepsDone?: boolean
  state?: RunState
}

/** Logs in by `auth.reconnect`. It never throws, and closes the context before it reports failure. */
export async function runRecipe(options: RunOptions): Promise<RunResult> {
  const progress: Progress = {}
  let secrets: string[] = []
  const typedSecrets = () => secrets.filter((key) => progress.state?.typed.includes(key))

  try {
    const recipe = validRecipe(options)
    secrets = secretSlots(recipe)
    const session = await runWithinLimits(recipe, options, progress)
    return { ok: true, ...session, typedSecrets: typedSecrets() }
  } catch (error) {
    const { step } = progress
    // Closing fails only when the browser has gone or hangs, and then nothing is typed either.
    await closeContext(options.context).catch(() => {})
    const { code: reason, message } = asFailure(error)
    const typedNothing = !progress.state?.typed.length
    return { ok: false, step, reason, message, typedSecrets: typedSecrets(), typedNothing }
  }
}

function validRecipe({ auth }: RunOptions): Recipe {
  if (!auth.reconnect) throw failure('INVALID_RECIPE', 'The manifest has no `reconnect` recipe.')
  const { recipe, problems } = validateRecipe(auth.reconnect, auth)
  if (recipe) return recipe
  const errors = problems.filter(({ severity }) => severity === 'error')
  throw failure('INVALID_RECIPE', errors.map(({ message }) => message).join(' '))
}

async function runWithinLimits(recipe: Recipe, options: RunOptions, progress: Progress) {
  const timeoutMs = recipe.timeoutMs ?? RUN_TIMEOUT_MS
  const stop = new AbortController()
  const limit = startTimeLimit(timeoutMs, () => stop.abort(outOfTime(timeoutMs, progress)))
  const cancel = () => stop.abort(failure('CANCELLED', 'The run was stopped before it finished.'))
  if (options.signal?.aborted) cancel()
  options.signal?.addEventListener('abort', cancel)

  try {
    return await unlessAborted(stop.signal, logIn(recipe, options, progress, stop, limit))
  } finally {
    limit.cancel()
    options.signal?.removeEventListener('abort', cancel)
    // A skipped step may still be polling, so stop it.
    stop.abort()
  }
}

async function logIn(
  recipe: Recipe,
  options: RunOptions,
  progress: Progress,
  stop: AbortController,
  limit: TimeLimit,
): Promise<Session> {
  const { auth, context, credentials } = options
  const { steps } = recipe
  const site = describeSite(auth)
  const page = options.page ?? (await context.newPage())

  function checkHost(frame: Frame) {
    if (frame !== page.mainFrame()) return
    const url = new URL(frame.url())
    if (!url.protocol.startsWith('http') || site.allows(url)) return
    const message = `The login went to ${url.hostname}, where the recipe may not go. If it belongs to the login, add it to allowHosts.`
    stop.abort(failure('HOST_NOT_ALLOWED', message))
  }
  page.on('framenavigated', checkHost)
  stop.signal.addEventListener('abort', () => page.off('framenavigated', checkHost))
  checkHost(page.mainFrame())

  // No person sees a dialog, so it is accepted only if the step has `dialog: 'accept'`.
  function answer(dialog: Dialog) {
    const isExpected = steps[(progress.step ?? 0) - 1]?.dialog === 'accept'
    const accepts = isExpected || dialog.type() === 'beforeunload'
    const answering = accepts ? dialog.accept(dialog.defaultValue()) : dialog.dismiss()
    // It fails only if the page has gone, or the context's owner answered first.
    answering.catch(() => {})
  }
  context.on('dialog', answer)
  stop.signal.addEventListener('abort', () => context.off('dialog', answer))

  const state: RunState = {
    page,
    world: await openWorld(page),
    traffic: watchTraffic(page, stop.signal),
    site,
    recipe,
    credentials,
    remaining: steps,
    stepBeganAt: Date.now(),
    typed: [],
    entered: [],
  }
  progress.state = state

  async function stopAtDeadEnd() {
    const cause = await awaitDeadEnd(state, stop.signal)
    // A page behind the login may have a password field too.
    if (!(await findSession(options, state))) stop.abort(cause)
  }
  // It rejects when the run ends or the page goes, which the steps find out for themselves.
  stopAtDeadEnd().catch(() => {})

  const time = { signal: stop.signal, limit }
  const opensNoPage = page.url() === 'about:blank' && !steps.slice(0, 1).some((it) => 'goto' in it)
  if (opensNoPage) await runStep({ goto: 'loginUrl' }, state, time)

  for (const [index, step] of steps.entries()) {
    progress.step = index + 1
    state.remaining = steps.slice(index)
    const session = await runUnlessSignedIn(step, options, state, time)
    if (session) return session
  }
  state.remaining = []
  progress.stepsDone = true
  return awaitSession(options, state, stop.signal)
}

function outOfTime(timeoutMs: number, { stepsDone, state }: Progress): Failure {
  if (state?.suspected) return state.suspected
  if (stepsDone) {
    return failure(
      'NOT_SIGNED_IN',
      'Every step ran, but the site gave no session. It may want something more, or the probe may be wrong. Connect by hand to see.',
    )
  }
  return failure('RUN_TIMEOUT', `The run reached its limit of ${timeoutMs} ms. Connect by hand.`)
}
