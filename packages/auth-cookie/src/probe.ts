import type { Cookie } from './cookie.ts'
import { type CookieFetchOptions, cookieFetch } from './cookie-fetch.ts'
import { isDeadResponse } from './dead.ts'
import { memoryJar } from './jar.ts'
import { siteUrl } from './site.ts'

export interface ProbeOptions extends Omit<CookieFetchOptions, 'jar'> {
  cookies: readonly Cookie[]
  signal?: AbortSignal
}

export interface ProbeResult {
  state: 'alive' | 'dead' | 'unknown'
  /** As the probe left them: a site may rotate its cookie on any request. */
  cookies: Cookie[]
}

/** Asks the site whether it accepts the cookies. Rejects if the site cannot be reached. */
export async function probeSession(options: ProbeOptions): Promise<ProbeResult> {
  const { site, cookies, signal, now } = options
  const jar = memoryJar(cookies, now)
  const probe = site.session?.probe
  if (!probe) return { state: 'unknown', cookies: jar.read() }

  const response = await cookieFetch({ ...options, jar })(siteUrl(site, probe.path), { signal })
  await response.body?.cancel()
  if (probe.alive.includes(response.status)) return { state: 'alive', cookies: jar.read() }
  return { state: isDeadResponse(site, response) ? 'dead' : 'unknown', cookies: jar.read() }
}
