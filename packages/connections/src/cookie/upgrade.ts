import { domainsOf, siteCookies } from '@workbench/auth-cookie'
import { withLease } from '@workbench/common'
import { probe } from './check.ts'
import { type Context, LEASE_MS } from './context.ts'
import type { Login } from './logins.ts'
import { keyOf, type SiteAccount, siteAccountOf } from './site.ts'

/**
 * Reads a login, and migrates it if it was stored with no `signIn`. Such a login shared the profile
 * of its account label, and nothing recorded which site user its bindings were for.
 */
export async function upgradedLogin(context: Context, site: SiteAccount) {
  const { store, logins } = context
  const first = await logins.read(site)
  if (!first?.needsUpgrade) return first
  return withLease(store.leases, `cookie-upgrade:${keyOf(site)}`, { ttlMs: LEASE_MS }, async () => {
    const login = await logins.read(site)
    if (login?.needsUpgrade) await upgrade(context, site, login)
    return logins.read(site)
  })
}

/** Call it before the label's profile changes, since those logins still depend on it. */
export async function upgradeLabel(context: Context, { ownerId, account }: SiteAccount) {
  for (const { integration, account: label } of await context.connections.list(ownerId)) {
    const site =
      label === account && (await siteAccountOf(context, { ownerId, integration, account }))
    if (!site) continue
    // One connection whose secret no longer opens must not keep the others from logging in.
    await upgradedLogin(context, site).catch(() => {})
  }
}

async function upgrade(context: Context, site: SiteAccount, login: Login) {
  const { browsers, settings, logins, now } = context
  const { ownerId, account, auth } = site
  const { source, signIn } = login
  const inProfile = siteCookies(auth, await browsers.loginCookies(ownerId, account), now())

  // An import never went through the profile, so whatever is there is another login's.
  if (source !== 'import') {
    await browsers.copyLogin(ownerId, account, signIn)
    const isOwn = ({ name, value }: (typeof inProfile)[number]) =>
      login.cookies.some((own) => own.name === name && own.value === value)
    // A live session that is not this login's may be another site user's.
    if (!inProfile.every(isOwn) && (await probe(context, site, inProfile)).state !== 'refused') {
      await browsers.forgetLogin(ownerId, signIn, domainsOf(auth))
    }
  }

  if (await ownsBindings(context, site, login)) await settings.set(site, { boundFor: signIn })
  await logins.markUpgraded(site, login)
}

/**
 * Whether the bindings are known to be this login's: they made it, the record says so, or they name
 * a vault entry that is newer than it. Any others may be those of a site user whom it replaced.
 */
async function ownsBindings(context: Context, site: SiteAccount, { source }: Login) {
  if (source === 'recipe') return true
  const { ownerId, integration, account } = site
  if (await context.isBoundToCurrentLogin?.({ ownerId, integration, account })) return true
  const connection = await context.connections.get(ownerId, integration, account)
  const bound = Object.values((await context.settings.get(site)).bindings)
  return (await context.vault.list(ownerId)).some(
    ({ name, createdAt }) =>
      bound.includes(name) && connection && createdAt > connection.connectedAt,
  )
}
