import { createRefresher } from '@workbench/auth-oauth'
import { createOAuthApps, createOAuthSignIns, isOAuth, oauthMode } from '@workbench/connections'
import type { Core } from '../services.ts'
import { callbackUrlOf } from './callback.ts'

export function createOAuth(core: Core, isAdmin: (userId: string) => Promise<boolean>) {
  const { settings, registry, site, egress, log, connectionStore: store } = core
  const apps = createOAuthApps({
    env: settings.env,
    records: core.store.records('oauth-app'),
    redirectUriOf: (name) => callbackUrlOf(site.publicUrl, name),
  })
  // A list that cannot be read stops the start, as any other bad setting does.
  for (const integration of registry.integrations().filter(isOAuth)) apps.instances(integration)
  const refresher = createRefresher({ leases: core.store.leases })

  return {
    apps,
    mode: oauthMode({ registry, store, apps, refresher, network: egress, log, isAdmin }),
    signIns: createOAuthSignIns({
      registry,
      store,
      apps,
      records: core.store.records('oauth-state'),
      fetch: egress.trusted,
      ttlMs: settings.CONNECT_TTL_SECONDS * 1000,
    }),
    /** Lets a refresh that has outlived its call store its token. */
    close: refresher.settled,
  }
}
