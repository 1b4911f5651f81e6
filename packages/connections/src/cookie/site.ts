import { domainsOf } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { ConnectionRef, ConnectionStore, Definition, Definitions } from '@workbench/core'
import type { CookieConfig } from '@workbench/plugin-sdk'
import { type ConnectionTarget, refOf } from '../connections.ts'
import { type Network, networkFor } from '../destinations.ts'

/** One account of one user on a cookie integration. It need not be connected. */
export interface SiteAccount extends ConnectionRef, Pick<Definition, 'trust' | 'pinnedOrigins'> {
  /** The integration's name. `integration` is its id. */
  name: string
  auth: CookieConfig
}

export const toSiteAccount = (
  { ownerId, integration, account }: ConnectionRef,
  { name, trust, pinnedOrigins }: Definition,
  auth: CookieConfig,
): SiteAccount => ({ ownerId, integration, account, name, auth, trust, pinnedOrigins })

/** What auth-cookie needs to reach the site, by the network that its definition may use. */
export const routeTo = (site: SiteAccount, network: Network) => ({
  site: site.auth,
  origins: site.pinnedOrigins,
  fetch: networkFor(site, network).trusted,
})

/** The account, as a change names it. */
export const namesOf = ({ name, account }: SiteAccount) => ({ integration: name, account })

export const keyOf = ({ ownerId, integration, account }: ConnectionRef) =>
  JSON.stringify([ownerId, integration, account])

export async function findSiteAccount(
  { definitions, connections }: { definitions: Definitions; connections: ConnectionStore },
  target: ConnectionTarget,
): Promise<SiteAccount> {
  const definition = await definitions.require(target.userId, target.integration)
  const { name, auth } = definition
  if (auth.type !== 'cookie') {
    throw new CodedError('WRONG_AUTH_TYPE', `${name} takes no cookies: its auth is ${auth.type}.`)
  }
  return toSiteAccount(await refOf(connections, definition, target), definition, auth)
}

/** The name that people know an integration by. A plugin's id is its name, even once it is gone. */
export const nameOfId = async (definitions: Definitions, ownerId: string, id: string) =>
  (await definitions.byId(ownerId, id))?.name ?? id

/** Nothing if the integration is gone, or no longer signs in with cookies. */
export async function siteAccountOf(
  { definitions }: { definitions: Definitions },
  ref: ConnectionRef,
): Promise<SiteAccount | undefined> {
  const definition = await definitions.byId(ref.ownerId, ref.integration)
  if (definition?.auth.type !== 'cookie') return undefined
  return toSiteAccount(ref, definition, definition.auth)
}

/** The hosts that a login may reach even at a private address. A member's definition gets none. */
export function loginHostsOf({ auth, trust }: SiteAccount): string[] {
  if (trust !== 'operator') return []
  const { loginUrl, loginHosts = [], reconnect } = auth
  return [
    new URL(loginUrl).host,
    ...domainsOf(auth),
    ...loginHosts,
    ...(reconnect?.allowHosts ?? []),
  ]
}
