import { siteUrl } from '@workbench/auth-cookie'
import type { PrivateContext } from '@workbench/browser'
import { isRecord, randomId, tryParseJson } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'

type WebStorage = { getItem(key: string): string | null; setItem(key: string, to: string): void }
declare const window: Record<'localStorage' | 'sessionStorage', WebStorage>

/** `holder` with the token at `path`. Some libraries keep JSON text inside JSON, which stays text. */
function withToken(holder: unknown, [key, ...rest]: string[], token: string): unknown {
  if (key === undefined) return token
  const parsed = typeof holder === 'string' ? tryParseJson(holder) : holder
  const copy = isRecord(parsed) || Array.isArray(parsed) ? parsed : {}
  Reflect.set(copy, key, withToken(Reflect.get(copy, key), rest, token))
  return typeof holder === 'string' ? JSON.stringify(copy) : copy
}

/** Puts the token where the site's pages look for it, and keeps what else they stored beside it. */
export async function writeStorageToken(
  page: PrivateContext['page'],
  auth: CookieConfig,
  token: string,
) {
  if (!auth.storageToken) return
  const { storage = 'local', key, path } = auth.storageToken
  const area = `${storage}Storage` as const
  // Only a page on the origin can write its storage. This one is made up, so the site gets no request.
  const { href } = siteUrl(auth, `/${randomId('blank')}`)
  const html = '<link rel="icon" href="data:,">'
  await page.route(href, (route) => route.fulfill({ contentType: 'text/html', body: html }))
  await page.goto(href)
  const old = await page.evaluate((at) => window[at.area].getItem(at.key), { area, key })
  const value = path ? JSON.stringify(withToken(tryParseJson(old ?? '{}'), path, token)) : token
  await page.evaluate((at) => window[at.area].setItem(at.key, at.value), { area, key, value })
  await page.unroute(href)
  await page.evaluate("location.replace('about:blank')")
  await page.waitForURL('about:blank')
}
