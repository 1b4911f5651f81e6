import { randomId } from '@workbench/common'
import type { ConnectionRef } from '@workbench/core'
import type { Context } from '../context.ts'
import type { Login } from '../logins.ts'
import { NEXT_SIGN_IN } from '../settings.ts'
import { type SiteAccount, siteAccountOf } from '../site.ts'
import { slotsOf, unboundSlots } from './slots.ts'

// An account that has bindings and has never logged in is stored as a connection with no cookies.
// A call then reconnects it like any other, and a disconnect removes it like any other.

export const isPending = (login: Pick<Login, 'source'> | undefined) => login?.source === 'bindings'

export async function addPendingLogin({ logins, settings }: Context, site: SiteAccount) {
  // If the person logs in by hand first, the bindings are for that login.
  await settings.set(site, { boundFor: NEXT_SIGN_IN })
  await logins.save(site, { source: 'bindings', cookies: [], signIn: randomId('signin') })
}

/** Whether the person has picked entries, and the recipe has all that it needs to run. */
async function canLogIn({ settings, vault, browsers }: Context, site: SiteAccount) {
  const { bindings } = await settings.get(site)
  const slots = slotsOf(site.auth.reconnect)
  const missing = unboundSlots(slots, bindings, await vault.list(site.ownerId))
  return browsers.available() && Object.keys(bindings).length > 0 && missing.length === 0
}

/**
 * Call it when a person has changed an account's bindings or their entries. Only with `add` does it
 * make a connection where there is none, since that may be a disconnect's doing.
 */
export async function updatePendingLogin(
  context: Context,
  ref: ConnectionRef,
  { add = false } = {},
) {
  const site = await siteAccountOf(context, ref)
  if (!site) return
  // A secret that no longer opens is still a login, and must not keep the vault from changing.
  const login = await context.logins.read(site).catch(() => 'sealed' as const)
  if (login === 'sealed' || !(login ? isPending(login) : add)) return
  if (await canLogIn(context, site)) await addPendingLogin(context, site)
  else if (login) await context.connections.delete(site)
}
