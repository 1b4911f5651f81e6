import { type Clock, CodedError, type Fetch, isCodedError } from '@workbench/common'
import { credentialFetch, type EgressFetch } from '@workbench/egress'
import { isSafeMethod } from './csrf/csrf-fetch.ts'
import { copyToHeaders } from './csrf/tokens.ts'
import { inspectPage, isDeadResponse } from './dead.ts'
import { cookieHeader, cookiesFor, cookiesSetBy } from './headers.ts'
import type { Jar } from './jar.ts'
import { domainsOf, type Site } from './site.ts'
import { tokenHeaderOf, tokenInHeader, tokenOf } from './token.ts'

export interface CookieFetchOptions {
  site: Site
  jar: Jar
  /** Sends one request. */
  fetch: Fetch
  /** The only origins that get the session. By default, any on the site's domains does. */
  origins?: readonly string[]
  now?: Clock
}

/** A fetch that sends the jar's cookies to the site's hosts alone, and follows no redirect. */
export function cookieFetch(options: CookieFetchOptions): Fetch {
  const { site, jar, fetch, origins, now = Date.now } = options
  const send: EgressFetch = async (target, init) => {
    const url = new URL(target)
    const headers = new Headers(init?.headers)
    const stored = await jar.read()
    const sent = cookiesFor(url, stored, now())
    const header = cookieHeader(sent, headers.get('cookie') ?? undefined)
    if (header) headers.set('cookie', header)
    if (isSafeMethod(init?.method)) copyToHeaders(site, sent, headers)
    const token = tokenOf(site, stored, url.origin)
    if (token) {
      const { name, start } = tokenHeaderOf(site)
      // Some sites store the token with its prefix.
      headers.set(name, start + (tokenInHeader(site, token) ?? token))
    }
    const response = await fetch(url, { ...init, headers })
    await inspectPage(site, response, init?.raw)

    // A logged-out reply sets a visitor's cookies, which must not replace another request's good ones.
    if (isDeadResponse(site, response)) return response
    const changes = cookiesSetBy(response, url, now())
    if (changes.length > 0) await jar.write(changes)
    return response
  }

  const checked = credentialFetch({
    fetch: send,
    allowedHosts: origins ? [] : domainsOf(site),
    allowedOrigins: origins,
    plainHttpOrigins: origins ?? [site.loginUrl],
    headers: () => ({}),
  })
  return (url, init) =>
    checked(url, { ...init, redirect: 'manual' }).catch((error) => {
      throw rewordHostError(error, options)
    })
}

/** egress's error tells the reader to change `allowedHosts`, which a cookie manifest lacks. */
function rewordHostError(error: unknown, { site, origins }: CookieFetchOptions): unknown {
  if (!isCodedError(error) || error.details.setting !== 'allowedHosts') return error
  const { host, reason } = error.details
  if (origins) {
    return new CodedError(
      'HOST_NOT_ALLOWED',
      `This session goes only to ${origins.join(', ')}, so nothing was sent to ${host}.`,
      { details: { host, reason } },
    )
  }
  if (reason === 'plain-http') {
    return new CodedError(
      'HOST_NOT_ALLOWED',
      `The cookies would travel unencrypted to ${host}, so nothing was sent. Use https: plain http is only for loopback, and for the origin of an http: loginUrl.`,
      { details: { host, reason, setting: 'loginUrl' } },
    )
  }
  return new CodedError(
    'HOST_NOT_ALLOWED',
    `${host} is not a declared host (${domainsOf(site).join(', ')}), so nothing was sent. If it is part of the site, add it to the manifest's cookieDomains.`,
    { details: { host, reason, setting: 'cookieDomains' } },
  )
}
