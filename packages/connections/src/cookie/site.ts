import { domainsOf } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { ConnectionRef, ConnectionStore, Definitions } from '@workbench/core'
import type { CookieConfig } from '@workbench/plugin-sdk'
import { type ConnectionTarget, refOf } from '../connections.ts'

/** One account of one user on a cookie integration. It need not be connected. */
export interface SiteAccount extends ConnectionRef {
  /** The integration's name. `integration` is its id. */
  name: string
  auth: CookieConfig
}

/** The account, as a change names it. */
export const namesOf = ({ name, account }: SiteAccount) => ({ integration: name, account })

export const keyOf = ({ ownerId, integration, account }: ConnectionRef) =>
  JSON.stringify([ownerId, integration, account])

export async function findSiteAccount(
  { definitions, connections }: { definitions: Definitions; connections: ConnectionStore },
  target: ConnectionTarget,
): Promise<SiteAccount> {
  const definition = await definitions.require(target.userId, target.integration)
  const { name, auth, trust } = definition
  if (auth.type !== 'cookie') {
    throw new CodedError('WRONG_AUTH_TYPE', `${name} takes no cookies: its auth is ${auth.type}.`)
  }
  if (trust !== 'operator') {
    // A login may reach every host that its definition declares, private ones included.
    throw new CodedError('NOT_ALLOWED', `Only an admin's integration can log in with cookies.`)
  }
  return { ...(await refOf(connections, definition, target)), name, auth }
}

/** Nothing if the integration is gone, or no longer signs in with cookies. */
export async function siteAccountOf(
  { definitions }: { definitions: Definitions },
  { ownerId, integration, account }: ConnectionRef,
): Promise<SiteAccount | undefined> {
  const definition = await definitions.byId(ownerId, integration)
  if (definition?.auth.type !== 'cookie') return undefined
  return { ownerId, integration, account, name: definition.name, auth: definition.auth }
}

/** Every host that the manifest declares, which a login may reach even at a private address. */
export const loginHostsOf = (auth: CookieConfig): string[] => [
  new URL(auth.loginUrl).host,
  ...domainsOf(auth),
  ...(auth.loginHosts ?? []),
  ...(auth.reconnect?.allowHosts ?? []),
]
