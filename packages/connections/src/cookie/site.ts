import { domainsOf } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { ConnectionRef, ConnectionStore } from '@workbench/core'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { Registry } from '@workbench/registry'
import { type ConnectionTarget, requireIntegration, resolveTarget } from '../connections.ts'

/** One account of one user on a cookie integration. It need not be connected. */
export interface SiteAccount extends ConnectionRef {
  auth: CookieConfig
}

export const keyOf = ({ userId, integration, account }: ConnectionRef) =>
  JSON.stringify([userId, integration, account])

export async function findSiteAccount(
  { registry, connections }: { registry: Registry; connections: ConnectionStore },
  target: ConnectionTarget,
): Promise<SiteAccount> {
  const { name, auth } = requireIntegration(registry, target.integration)
  if (auth.type === 'cookie') return { ...(await resolveTarget(connections, target)), auth }
  throw new CodedError('WRONG_AUTH_TYPE', `${name} takes no cookies: its auth is ${auth.type}.`)
}

/** Every host that the manifest declares, which a login may reach even at a private address. */
export const loginHostsOf = (auth: CookieConfig): string[] => [
  new URL(auth.loginUrl).host,
  ...domainsOf(auth),
  ...(auth.loginHosts ?? []),
  ...(auth.reconnect?.allowHosts ?? []),
]
