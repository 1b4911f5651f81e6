import { type Clock, CodedError, type Fetch } from '@workbench/common'
import { isStream, readHeaders } from '@workbench/egress'
import { cookiesFor } from '../headers.ts'
import type { Jar } from '../jar.ts'
import { type CsrfRule, type Site, siteUrl } from '../site.ts'
import { type FormBody, formBodyOf } from './form-body.ts'
import { type CsrfCache, createCsrfCache, FITS_HEADER, type Token, tokenFor } from './tokens.ts'

/** How web frameworks refuse a token: ASP.NET and Flask, most others, Laravel, and Rails. */
const REFUSALS = [400, 403, 419, 422]

export interface CsrfFetchOptions {
  site: Site
  jar: Jar
  /** A `cookieFetch` on the same jar. */
  fetch: Fetch
  /** Loads the pages that give tokens. `fetch` by default. */
  load?: Fetch
  cache?: CsrfCache
  /** Tells apart the sessions that share a cache, since a new one may have the old one's cookies. */
  sessionId?: string
  now?: Clock
}

export const isSafeMethod = (method = 'GET') => /^(GET|HEAD|OPTIONS)$/i.test(method)

interface Write {
  init: RequestInit
  headers: Headers
  form?: FormBody
}

function writeOf(init: RequestInit): Write {
  const headers = new Headers([...readHeaders(init.headers)])
  return { init, headers, form: formBodyOf(init.body, headers) }
}

async function carriesToken({ header, field }: CsrfRule, { headers, form }: Write) {
  return Boolean((header && headers.has(header)) || (field && (await form?.has(field))))
}

/** Whether a write brings a token of its own, which no other session would accept. */
export async function hasOwnCsrfToken({ csrf = [] }: Site, init: RequestInit = {}) {
  if (isSafeMethod(init.method)) return false
  const write = writeOf(init)
  return (await Promise.all(csrf.map((rule) => carriesToken(rule, write)))).includes(true)
}

async function withTokens(url: URL, write: Write, rules: CsrfRule[], tokens: Token[]) {
  const { init, headers, form } = write
  const fields: [string, string][] = []
  for (const [index, { header, field }] of rules.entries()) {
    const value = tokens[index]?.value
    if (!value) continue
    if (!FITS_HEADER.test(value)) {
      const message = `The CSRF token from ${url.host} is not printable ASCII, so nothing was sent. Check the manifest's csrf.`
      throw new CodedError('UPSTREAM_ERROR', message)
    }
    if (header) headers.set(header, value)
    if (field) fields.push([field, value])
  }
  // Django and Rails also check that a write comes from a page of the site.
  if (!headers.has('origin')) headers.set('origin', url.origin)
  if (!headers.has('referer')) headers.set('referer', `${url.origin}/`)
  const body = form && fields.length > 0 ? await form.add(fields) : init.body
  return { ...init, headers, body }
}

/** Adds the site's CSRF tokens to writes. A write that is refused gets new ones, once. */
export function csrfFetch(options: CsrfFetchOptions): Fetch {
  const { site, jar, fetch, load = fetch, sessionId = '', now = Date.now } = options
  const { csrf } = site
  if (!csrf) return fetch
  const source = { site, jar, load, sessionId, now, cache: options.cache ?? createCsrfCache() }

  /** A subdomain that gets no cookie, such as one for users' uploads, gets no token either. */
  const getsSession = async (url: URL) =>
    url.origin === siteUrl(site, '/').origin || cookiesFor(url, await jar.read(), now()).length > 0

  return async (target, given = {}) => {
    const url = !isSafeMethod(given.method) && URL.parse(String(target))
    if (!url || !(await getsSession(url))) return fetch(target, given)
    // A POST with nothing to say is a form with no fields, if a field is the only way to send a token.
    const isBare = given.body == null && !readHeaders(given.headers).has('content-type')
    const needsForm = isBare && /^POST$/i.test(given.method ?? '') && csrf.some((it) => !it.header)
    const init = needsForm ? { ...given, body: new URLSearchParams() } : given

    const write = writeOf(init)
    const rules: CsrfRule[] = []
    for (const rule of csrf) {
      if ((rule.header || write.form) && !(await carriesToken(rule, write))) rules.push(rule)
    }
    async function tokensFor(url: URL, reload: (rule: CsrfRule) => boolean) {
      const tokens: Token[] = []
      for (const rule of rules) {
        tokens.push(
          await tokenFor(source, rule, { url, signal: init.signal, reload: reload(rule) }),
        )
      }
      return tokens
    }

    // A stream cannot be sent twice, so it does not risk a remembered token.
    const isOnce = isStream(init.body)
    const tokens = await tokensFor(url, ({ from }) => isOnce && !('cookie' in from))
    const response = await fetch(url, await withTokens(url, write, rules, tokens))
    const mayBeStale = !isOnce && tokens.some(({ isNew }) => !isNew)
    if (!mayBeStale || !REFUSALS.includes(response.status)) return response

    const renewed = await tokensFor(url, () => true).catch(async (error) => {
      // The site's own refusal says more than a page that would not load.
      if (error instanceof CodedError) return tokens
      await response.body?.cancel()
      throw error
    })
    if (renewed.every(({ value }, index) => value === tokens[index]?.value)) return response
    await response.body?.cancel()
    return fetch(url, await withTokens(url, write, rules, renewed))
  }
}
