import type { Context } from './context.ts'
import { slotsOf } from './reconnect/slots.ts'
import type { SiteAccount } from './site.ts'

/** The passwords that the account's recipe types. A user name or a TOTP seed is not among them. */
export async function boundSecrets({ settings, vault }: Context, site: SiteAccount) {
  const slots = slotsOf(site.auth.reconnect).filter(({ secret, kind }) => secret && kind !== 'totp')
  if (slots.length === 0) return []
  const { bindings } = await settings.get(site)
  const names = slots.flatMap(({ key }) => bindings[key] ?? [])
  // An entry that is gone, or has become a seed, has no value to hide.
  const values = names.map((name) => vault.reveal(site.ownerId, name).catch(() => []))
  return (await Promise.all(values)).flat()
}
