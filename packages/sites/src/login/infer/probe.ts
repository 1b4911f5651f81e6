import type { CookieConfig } from '@workbench/plugin-sdk'
import { inferIdentity } from './identity.ts'
import { inferMarker } from './marker.ts'
import { type IsPersonal, personalIn } from './personal.ts'
import { headerOf, laterRequests, type Seen, visitorRequests } from './seen.ts'
import { INTERSTITIAL, isGenerated, isLasting, LOGIN, UNSAFE } from './words.ts'

const MAX_DATA_PATHS = 8
const MAX_PAGE_PATHS = 4
const REDIRECTS = [301, 302, 303, 307, 308]
/** Such an address tells about the session itself, so it lasts as long as the site does. */
const ABOUT_ME =
  /\b(me|self|whoami|user|userinfo|current|session|profile|account|settings)\/?(\?|$)/i

export interface Reply {
  status: number
  /** The path that it redirects to. */
  location?: string
  body: string
}

export interface Candidate {
  path: string
  /** The site turned the person away from it before they logged in. */
  wasRefused: boolean
}

/** What one address answers with the session, and without it. */
export interface Sample extends Candidate {
  inside: Reply
  outside: Reply
}

export type Session = NonNullable<CookieConfig['session']>

const isSuccess = ({ status }: Pick<Reply, 'status'>) => status >= 200 && status < 300
const isRefusal = ({ status }: Pick<Reply, 'status'>) =>
  status >= 300 && status < 500 && ![304, 408, 429].includes(status)

/** The path, if it is safe to request it again and again, for any user. */
function pathOf(address: string, home: string, isPersonal: IsPersonal): string | undefined {
  const url = URL.parse(address)
  if (url?.origin !== home) return undefined
  url.hash = ''
  // A page adds the time to an address so that no cache answers it.
  const pairs = url.search.slice(1).split('&')
  url.search = pairs.filter((pair) => !/^(\w{1,12}=)?\d{10,13}$/.test(pair)).join('&')
  const path = url.pathname + url.search
  const isOfLogin = (LOGIN.test(path) || INTERSTITIAL.test(path)) && !ABOUT_ME.test(url.pathname)
  const isFit = isLasting(url) && !isOfLogin && !UNSAFE.test(path) && !isPersonal(path)
  return isFit && !path.startsWith('//') ? path : undefined
}

/** Lower is likelier to answer the same for years, and for every user. */
function costOf(path: string): number {
  const depth = path.split(/[/?&]/).filter(Boolean).length
  return depth * 3 + (ABOUT_ME.test(path) ? -30 : 0) + (/admin|\.\w+$/.test(path) ? 10 : 0)
}

/** The GETs of the site's own pages that might tell a session from none. */
export function candidatesIn(seen: Seen, home: string, pageUrl: string): Candidate[] {
  const isPersonal = personalIn(seen)
  const refused = visitorRequests(seen).filter(({ reply }) => reply && isRefusal(reply))
  const read = laterRequests(seen).filter(
    ({ method, reply }) =>
      method === 'GET' &&
      reply &&
      isSuccess(reply) &&
      /html|json|xml|plain/.test(headerOf(reply.headers, 'content-type') ?? ''),
  )
  const pathsOf = (urls: string[]) => [
    ...new Set(urls.flatMap((url) => pathOf(url, home, isPersonal) ?? [])),
  ]
  const urlsBy = (by: string) =>
    [...refused, ...read].filter((it) => it.by === by).map(({ url }) => url)
  const refusedPaths = pathsOf(refused.map(({ url }) => url))
  const rank = (path: string) => costOf(path) - (refusedPaths.includes(path) ? 20 : 0)

  const pages = pathsOf([seen.url, pageUrl, ...urlsBy('document')]).slice(0, MAX_PAGE_PATHS)
  const data = pathsOf(urlsBy('script'))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_DATA_PATHS)
  return [...new Set([...pages, ...data])].map((path) => ({
    path,
    wasRefused: refusedPaths.includes(path),
  }))
}

/** Whether the site now gives something that it refused before the login. */
export const hasOpened = (samples: Sample[]) =>
  samples.some(
    ({ wasRefused, inside, outside }) => wasRefused && isSuccess(inside) && isRefusal(outside),
  )

/** The part of a path before its first generated segment. */
function lastingStart(path: string): string {
  const segments = path.split('/')
  const end = segments.findIndex(isGenerated)
  return end < 0 ? path : `${segments.slice(0, end).join('/')}/`
}

/** What an ended session looks like where nothing more is known. */
export function usualDead(loginPath: string | undefined): Session['dead'] {
  return loginPath ? { status: [...REDIRECTS, 401], redirectTo: loginPath } : { status: [401] }
}

export interface ProbeFacts {
  seen: Seen
  samples: Sample[]
  /** The login page's path, if no other page has it. */
  loginPath?: string
  userName?: string
}

/** The rules that the samples support, the best first. */
export function inferSessions({ seen, samples, loginPath, userName }: ProbeFacts): Session[] {
  const isPersonal = personalIn(seen)
  const served = samples.filter(({ inside }) => isSuccess(inside))
  const turnedAway = served.filter(({ outside }) => isRefusal(outside))
  const shownToAll = served.filter(({ outside }) => isSuccess(outside))
  const bodies = {
    inside: served.map(({ inside }) => inside.body),
    outside: shownToAll.map(({ outside }) => outside.body),
  }
  const content = inferMarker(bodies, loginPath, isPersonal)
  const marked = shownToAll.filter(({ outside }) => content && outside.body.includes(content))

  // The probe is asked before a session counts as ended, so a status too many does no harm.
  const location = turnedAway.find(({ outside }) => outside.location)?.outside.location
  const usual = usualDead(location ? lastingStart(location) : loginPath)
  const statuses = [
    ...(usual.status ?? []),
    403,
    ...turnedAway.map(({ outside }) => outside.status),
  ]
  const status = [...new Set(statuses)].sort((a, b) => a - b)
  const dead = { ...usual, status, ...(content && { content }) }

  const ranked = [...turnedAway, ...marked].map((sample) => {
    const { path, inside, outside } = sample
    const texts = { inside: inside.body, outside: outside.body }
    const identity = userName ? inferIdentity(texts, userName, isPersonal) : undefined
    const size = Math.log2(inside.body.length + 1)
    const cost = costOf(path) + size + (identity ? -50 : 0) + (marked.includes(sample) ? 20 : 0)
    return { cost, probe: { path, alive: [inside.status], ...(identity && { identity }) } }
  })
  return ranked.sort((a, b) => a.cost - b.cost).map(({ probe }) => ({ probe, dead }))
}
