import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from '@workbench/common'
import type { ReconnectStep } from '@workbench/plugin-sdk'
import type { Cookie } from 'playwright-core'
import type { RunState } from './actions.ts'
import { poll } from './actions.ts'
import { passesProbe } from './probe.ts'
import { type RunBudget, runStep } from './step.ts'
import type { RunOptions } from './types.ts'

/** Each probe is a request to the site, so they slow down to one a second. */
const LONGEST_PAUSE_MS = 1000

/** A form has usually appeared by now, so a run that needs its steps sends no early probe. */
const FIRST_PROBE_MS = 1000

type Place = Pick<RunState, 'page' | 'site'>

/** The site's cookies, if they prove a session now. */
async function findSession({ auth, context, isAlive }: RunOptions, { page, site }: Place) {
  const probe = auth.session?.probe
  const siteCookies = async () => (await context.cookies()).filter(site.owns)

  async function isSignedIn(cookies: Cookie[]): Promise<boolean> {
    if (isAlive) return isAlive(cookies)
    if (probe) return passesProbe(context, site.resolve(probe.path), probe)
    // Chromium's error page is not at loginUrl either, so the URL must also be http(s).
    return page.url().startsWith('http') && !page.url().startsWith(site.resolve('loginUrl'))
  }

  const cookies = await siteCookies()
  // A probe that fails says nothing about the login, so the next one decides.
  if (cookies.length === 0 || !(await isSignedIn(cookies).catch(() => false))) return undefined
  // The caller's probe proved the cookies that it was given. The others go by the context's,
  // which may have changed since they were read.
  return isAlive ? cookies : siteCookies()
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
 * Runs a step that comes before any secret is typed. A site that remembers the browser shows no
 * form, so the step would wait in vain. In that case, this gives the session's cookies.
 */
export async function runUnlessSignedIn(
  step: ReconnectStep,
  options: RunOptions,
  state: RunState,
  run: RunBudget,
): Promise<Cookie[] | undefined> {
  const done = new AbortController()
  const signal = AbortSignal.any([run.signal, done.signal])
  const hasProbe = options.auth.session?.probe !== undefined

  async function perform() {
    try {
      await runStep(step, state, { ...run, signal })
      return undefined
    } catch (error) {
      if (codeOf(error) !== 'STEP_TIMEOUT') throw error
      const mayBeIn = hasProbe || (await wasRedirectedPastLogin(options, state))
      const cookies = mayBeIn && (await findSession(options, state))
      if (cookies) return cookies
      throw error
    }
  }
  const watch = () =>
    sleep(FIRST_PROBE_MS, undefined, { signal }).then(() => awaitSession(options, state, signal))

  return Promise.race([perform(), ...(hasProbe ? [watch()] : [])]).finally(() => done.abort())
}
