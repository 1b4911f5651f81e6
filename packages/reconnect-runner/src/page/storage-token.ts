import { siteUrl } from '@workbench/auth-cookie'
import { isRecord, unlessAborted } from '@workbench/common'
import type { CookieConfig, StorageToken } from '@workbench/plugin-sdk'
import type { BrowserContext } from 'playwright-core'
import type { Window } from './dom.ts'

declare const window: Window

/** A page that hangs never answers. */
const READ_MS = 3000

/** The token goes in a header, so it must be printable ASCII of a length that servers take. */
const FITS_A_HEADER = /^[\x20-\x7e]{1,16384}$/

/** The token that `auth.storageToken` names, from an open page of the site's own origin. */
export async function readStorageToken(
  context: BrowserContext,
  auth: CookieConfig,
): Promise<string | undefined> {
  if (!auth.storageToken) return undefined
  const { storage, key, path } = auth.storageToken
  const { origin } = siteUrl(auth, '/')
  const pages = context.pages().filter((page) => URL.parse(page.url())?.origin === origin)
  const tokens = pages.map((page) =>
    unlessAborted(AbortSignal.timeout(READ_MS), page.evaluate(readItem, { origin, storage, key }))
      .then((stored) => tokenIn(stored, path))
      // The page is between documents, or what it stores is not a login's JSON.
      .catch(() => undefined),
  )
  return (await Promise.all(tokens)).find(Boolean)
}

/** It runs in the page, which may have gone to another origin since its URL was read. */
function readItem({
  origin,
  storage,
  key,
}: Pick<StorageToken, 'storage' | 'key'> & { origin: string }) {
  if (window.location.origin !== origin) return null
  return (storage === 'session' ? window.sessionStorage : window.localStorage).getItem(key)
}

function tokenIn(stored: string | null, path: string[] | undefined): string | undefined {
  let value: unknown = path?.length === 0 ? JSON.parse(stored ?? 'null') : stored
  for (const key of path ?? []) {
    // Some libraries, such as redux-persist, keep JSON text inside JSON.
    const holder: unknown = typeof value === 'string' ? JSON.parse(value) : value
    value = isRecord(holder) || Array.isArray(holder) ? Reflect.get(holder, key) : undefined
  }
  return typeof value === 'string' && FITS_A_HEADER.test(value) ? value : undefined
}
