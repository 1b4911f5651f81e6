import type { PrivateContext } from '@workbench/browser'
import { codeOf } from '@workbench/common'
import type { Context } from './context.ts'
import type { SiteAccount } from './site.ts'

/** The profile only eases later logins, so failing to save it does not undo this one. */
export async function keepProfile({ log }: Context, site: SiteAccount, browser: PrivateContext) {
  const { userId, integration } = site
  await browser.saveProfile().catch((error) => {
    log.warn({ userId, integration, reason: codeOf(error) }, 'A login profile was not saved')
  })
}
