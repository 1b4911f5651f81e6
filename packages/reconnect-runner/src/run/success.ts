import { setTimeout as sleep } from 'node:timers/promises'
import { isCodedError } from '@workbench/common'
import type { ReconnectStep } from '@workbench/plugin-sdk'
import { readStorageToken } from '../page/storage-token.ts'
import type { RunState } from './actions.ts'
import { poll } from './actions.ts'
import { passesProbe } from './probe.ts'
import { type RunBudget, runStep } from './step.ts'
import type { RunOptions, RunSuccess } from './types.ts'

/** Each probe is a request to the site, so they slow down to one a second. */
const LONGEST_PAUSE_MS = 1000

/** A form has usually appeared by now, so a run that needs its steps sends no early probe. */
const FIRST_PROBE_MS = 1000

type Place = Pick<RunState, 'page' | 'site'>

export type Session = Pick<RunSuccess, 'cookies' | 'token'>

/** The site's cookies and token, if they prove a session now. */
export async function findSession(options: RunOptions, { page, site }: Place) {
  const { auth, context, isAlive } = options
  const probe = auth.session?.probe
  const read = async (): Promise<Session> => ({
    cookies: (await context.cookies()).filter(site.owns),
    token: await readStorageToken(context, auth),
  })

  async function isSignedIn({ cookies, token }: Session): Promise<boolean> {
    if (isAlive) return isAlive(cookies, token)
    if (probe) return passesProbe(context, auth, token)
    // A single-page app may show its login form and its pages at one URL.
    if (token) return true
    // Chromium's error page is not at loginUrl either, so the URL must also be http(s).
    return page.url().startsWith('http') && !page.url().startsWith(site.resolve('loginUrl'))
  }

  const session = await read()
  if (auth.storageToken ? !session.token : session.cookies.length === 0) return undefined
  // A probe that fails says nothing about the login, so the next one decides.
  if (!(await isSignedIn(session).catch(() => false))) return undefined
  // The caller's probe proved the cookies that it was given. The others go by the context's,
  // which may have changed since they were read.
  return isAlive ? session : { ...(await read()), token: session.token }
}

/** Polls until the site's cookies prove a session, and returns them. */
export const awaitSession = (options: RunOptions, place: Place, signal: AbortSignal) =>
  poll(() => findSession(options, place), signal, LONGEST_PAUSE_MS)

/** With no probe: the site sent the browser on to a page of its own that asks for no password. */
async function wasRedirectedPastLogin(
  { auth }: RunOptions,
  { page, site, world, typed }: RunState,
) {
  const url = page.url()
  const opened = auth.reconnect?.steps.flatMap((step) => ('goto' in step ? step.goto : [])) ?? []
  if (typed.length > 0 || !url.startsWith(site.resolve('/'))) return false
  if (['loginUrl', ...opened].some((it) => url.startsWith(site.resolve(it)))) return false
  return (await world.find({ selector: 'input[type=password]', use: 'see' })) === 'absent'
}

/**
 * Runs a step, and gives the session if the site turns out to need no more steps. One that
 * remembers the browser shows no form, and one that stops asking for a code shows no prompt.
 */
export async function runUnlessSignedIn(
  step: ReconnectStep,
  options: RunOptions,
  state: RunState,
  run: RunBudget,
): Promise<Session | undefined> {
  const done = new AbortController()
  const signal = AbortSignal.any([run.signal, done.signal])
  const hasProbe = options.auth.session?.probe !== undefined

  async function perform() {
    try {
      await runStep(step, state, { ...run, signal })
      return undefined
    } catch (error) {
      const waitedInVain = isCodedError(error) && error.code === 'STEP_TIMEOUT'
      if (!waitedInVain || error.details.isSending) throw error
      const mayBeIn = hasProbe || (await wasRedirectedPastLogin(options, state))
      const session = mayBeIn && (await findSession(options, state))
      if (session) return session
      throw state.suspected ?? error
    }
  }
  const watch = () =>
    sleep(FIRST_PROBE_MS, undefined, { signal }).then(() => awaitSession(options, state, signal))

  // After a secret, the steps that are left may matter though the probe passes, so each has its time.
  const hasTypedSecret = state.entered.some(({ isSecret }) => isSecret)
  const watches = hasProbe && !hasTypedSecret && !('goto' in step || 'press' in step)
  return Promise.race([perform(), ...(watches ? [watch()] : [])]).finally(() => done.abort())
}
