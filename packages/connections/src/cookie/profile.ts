import { codeOf } from '@workbench/common'
import type { Context } from './context.ts'
import type { SiteAccount } from './site.ts'

/** A profile only eases later logins, so failing to change it does not undo this one. */
export async function changeProfile(
  { log }: Context,
  site: SiteAccount,
  work: () => Promise<void>,
) {
  const { ownerId, integration } = site
  await work().catch((error) => {
    log.warn(
      { userId: ownerId, integration, reason: codeOf(error) },
      'A login profile was not saved',
    )
  })
}
