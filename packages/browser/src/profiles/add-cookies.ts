import type { BrowserContext, Cookie } from 'playwright-core'
import { ignore } from '../ignore.ts'

/** Chromium refuses a whole batch for one cookie that it finds invalid. The rest still go in. */
export async function addCookies(context: BrowserContext, cookies: Cookie[]): Promise<void> {
  const addAlone = (cookie: Cookie) => context.addCookies([cookie]).catch(ignore)
  await context.addCookies(cookies).catch(() => Promise.all(cookies.map(addAlone)))
}
