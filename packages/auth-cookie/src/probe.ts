import { CodedError, readAtMost } from '@workbench/common'
import type { Cookie } from './cookie.ts'
import { type CookieFetchOptions, cookieFetch } from './cookie-fetch.ts'
import { isDeadResponse, isHtml, isLoggedOutPage, startHolds } from './dead.ts'
import { memoryJar } from './jar.ts'
import { siteUrl } from './site.ts'

const MAX_REPLY_MIB = 4

export interface ProbeOptions extends Omit<CookieFetchOptions, 'jar'> {
  cookies: readonly Cookie[]
  signal?: AbortSignal
}

export interface ProbeResult {
  state: 'alive' | 'dead' | 'unknown'
  /** As the probe left them: a site may rotate its cookie on any request. */
  cookies: Cookie[]
  /** What the site answered. Absent when the manifest has no probe. */
  status?: number
  /** Who is logged in, where the probe has an `identity` pattern. */
  identity?: string
}

const tooLarge = () =>
  new CodedError('UPSTREAM_ERROR', `The probe's reply is over ${MAX_REPLY_MIB} MiB.`)

/** Asks the site whether it accepts the cookies. Rejects if the site cannot be reached. */
export async function probeSession(options: ProbeOptions): Promise<ProbeResult> {
  const { site, cookies, signal, now } = options
  const jar = memoryJar(cookies, now)
  const probe = site.session?.probe
  if (!probe) return { state: 'unknown', cookies: jar.read() }

  const response = await cookieFetch({ ...options, jar })(siteUrl(site, probe.path), { signal })
  const answer = { status: response.status, cookies: jar.read() }
  const content = site.session?.dead.content
  // `cookieFetch` has looked at a page already. The probe's reply may also be JSON.
  const isLoggedOut =
    isLoggedOutPage(response) ||
    (content !== undefined && !isHtml(response) && (await startHolds(response, content)))
  const isAlive = !isLoggedOut && probe.alive.includes(response.status)
  if (isAlive && probe.identity) {
    const body = await readAtMost(response.body, MAX_REPLY_MIB * 2 ** 20, tooLarge)
    const identity = new RegExp(probe.identity).exec(body.toString())?.[1]
    return identity ? { ...answer, state: 'alive', identity } : { ...answer, state: 'dead' }
  }
  await response.body?.cancel()
  if (isAlive) return { ...answer, state: 'alive' }
  return { ...answer, state: isLoggedOut || isDeadResponse(site, response) ? 'dead' : 'unknown' }
}
