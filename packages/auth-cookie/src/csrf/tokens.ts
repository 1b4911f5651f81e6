import { unescape as percentDecode } from 'node:querystring'
import {
  type Cache,
  type Clock,
  codeOf,
  createCache,
  createKeyedQueue,
  type Fetch,
  hashToken,
  type KeyedQueue,
  loadCsrfToken,
} from '@workbench/common'
import { followRedirects } from '@workbench/egress'
import type { Cookie } from '../cookie.ts'
import { cookiesFor } from '../headers.ts'
import type { Jar } from '../jar.ts'
import { type CsrfRule, type Site, siteUrl } from '../site.ts'

const KEPT_MS = 10 * 60_000

/** Remembers what pages gave. Several sessions may share one. */
export interface CsrfCache {
  tokens: Cache<string>
  loads: KeyedQueue
}

export function createCsrfCache(): CsrfCache {
  return {
    tokens: createCache<string>({ ttlMs: KEPT_MS, maxEntries: 10_000 }),
    loads: createKeyedQueue(),
  }
}

export interface TokenSource {
  site: Site
  jar: Jar
  /** Loads a page with the session. */
  load: Fetch
  cache: CsrfCache
  sessionId: string
  now: Clock
}

export interface TokenRequest {
  /** Where the token is to go. */
  url: URL
  signal?: AbortSignal | null
  /** Loads the page even if a token is at hand. */
  reload: boolean
}

export interface Token {
  /** Empty if the site sets no such cookie. */
  value: string
  /** A page was loaded for it just now. */
  isNew: boolean
}

export const FITS_HEADER = /^[\x20-\x7e]*$/

const unescaped = (cookie?: Cookie) => percentDecode(cookie?.value.replace(/^"(.*)"$/, '$1') ?? '')

/** AngularJS and axios copy the cookie to its header on reads too, so some sites insist on that. */
export function copyToHeaders({ csrf = [] }: Site, sent: Cookie[], headers: Headers): void {
  for (const { from, header } of csrf) {
    if (!header || !('cookie' in from) || headers.has(header)) continue
    const value = unescaped(sent.find(({ name }) => name === from.cookie))
    if (value && FITS_HEADER.test(value)) headers.set(header, value)
  }
}

/** As a page's script reads it: whatever the cookie's path, and with its escapes undone. */
async function cookieValue({ jar, now }: TokenSource, name: string, url: URL) {
  const named = (await jar.read()).filter((cookie) => cookie.name === name)
  const anyPath = named.map((cookie) => ({ ...cookie, path: '/' }))
  const [cookie] = [...cookiesFor(url, named, now()), ...cookiesFor(url, anyPath, now())]
  return unescaped(cookie)
}

/** Loads pages until one has set the cookie. The login page is last, since it may end a session. */
async function obtainCookie(
  source: TokenSource,
  from: { cookie: string; page?: string },
  { url, signal }: TokenRequest,
) {
  const { site, load } = source
  const guesses = [site.session?.probe?.path ?? '/', '/', site.loginUrl]
  for (const page of new Set(from.page ? [from.page] : guesses)) {
    const init = { signal, headers: { accept: 'text/html,*/*' } }
    const response = await followRedirects(load)(siteUrl(site, page), init).catch((error) => {
      // A page that leads off the site, as to a single sign-on, may have set the cookie on its way.
      if (!['HOST_NOT_ALLOWED', 'TOO_MANY_REDIRECTS'].includes(codeOf(error) ?? '')) throw error
    })
    await response?.body?.cancel()
    if (await cookieValue(source, from.cookie, url)) return
  }
}

/** What the cache holds for a rule. For a cookie that is only the fact that pages were loaded. */
async function loadFor(source: TokenSource, { from }: CsrfRule, request: TokenRequest) {
  if ('cookie' in from) return obtainCookie(source, from, request).then(() => '')
  const page = siteUrl(source.site, from.page)
  const { signal } = request
  const load: Fetch = (url, init) => source.load(url, { ...init, signal })
  return loadCsrfToken(load, page, from)
}

export async function tokenFor(
  source: TokenSource,
  rule: CsrfRule,
  request: TokenRequest,
): Promise<Token> {
  const { jar, cache, sessionId } = source
  const { from } = rule
  const { url, reload } = request
  const read = async (cached = '') =>
    'cookie' in from ? cookieValue(source, from.cookie, url) : cached
  const atHand = !reload && (await read())
  if (atHand) return { value: atHand, isNew: false }

  // Some sites answer a stale token with a 200, so one is used only with the cookies it came with.
  async function keyOf() {
    const cookies = (await jar.read()).map(({ name, value }) => [name, value])
    return hashToken(JSON.stringify([sessionId, from, cookies]))
  }
  const key = await keyOf()
  // Writes that start together wait for one load.
  return cache.loads.run(key, async () => {
    const known = reload ? undefined : await cache.tokens.get(key, async () => undefined)
    if (known !== undefined) return { value: await read(known), isNew: false }
    const loaded = await loadFor(source, rule, request)
    const keyAfter = await keyOf()
    cache.tokens.delete(keyAfter)
    await cache.tokens.get(keyAfter, async () => loaded)
    return { value: await read(loaded), isNew: true }
  })
}
