import { type Cookie, probeSession } from '@workbench/auth-cookie'
import { isCodedError } from '@workbench/common'
import type { Context } from './context.ts'
import { routeTo, type SiteAccount } from './site.ts'

const PROBE_MS = 10_000

/** Cookies that the site accepted, as the probe left them. */
export interface Accepted {
  cookies: Cookie[]
  identity?: string
}

export type ProbeResult =
  | ({ state: 'alive' } & Accepted)
  | { state: 'refused'; status: number }
  /** The site is down or busy, which says nothing about the cookies. */
  | { state: 'unreachable'; cause: string }
  /** The manifest has no probe, or one that a logged-out visitor passes too. */
  | { state: 'no-probe'; cookies: Cookie[] }

const isTemporary = (status: number) => status >= 500 || status === 408 || status === 429

/** Sends the probe once. It does not reject. */
export async function probe(
  { network, now }: Context,
  site: SiteAccount,
  given: Cookie[],
): Promise<ProbeResult> {
  const signal = AbortSignal.timeout(PROBE_MS)
  try {
    const result = await probeSession({ ...routeTo(site, network), cookies: given, now, signal })
    const { state, status, cookies, identity } = result
    if (status === undefined) return { state: 'no-probe', cookies }
    if (state === 'alive') return { state, cookies, identity }
    if (state === 'dead' || !isTemporary(status)) return { state: 'refused', status }
    return { state: 'unreachable', cause: `It answered ${status}.` }
  } catch (error) {
    return { state: 'unreachable', cause: isCodedError(error) ? error.message : 'No answer came.' }
  }
}

/** Whether the probe tells a session from none. A public page, for one, does not. */
export async function hasUsefulProbe(context: Context, site: SiteAccount) {
  const declared = site.auth.session?.probe
  if (!declared) return false
  return declared.identity !== undefined || (await probe(context, site, [])).state !== 'alive'
}

/** Whether the site accepts the cookies. It does not reject. */
export async function checkCookies(
  context: Context,
  site: SiteAccount,
  cookies: Cookie[],
): Promise<ProbeResult> {
  const probed = await probe(context, site, cookies)
  if (probed.state !== 'alive' || (await hasUsefulProbe(context, site))) return probed
  return { state: 'no-probe', cookies: probed.cookies }
}
