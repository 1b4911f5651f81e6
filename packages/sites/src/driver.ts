import { domainsOf } from '@workbench/auth-cookie'
import type { Driver, Manifest } from '@workbench/core'
import { secretOrigins } from './login/slots.ts'
import { parseSettings, type SettingsDeps } from './settings.ts'
import { KIND, type SiteSpec } from './spec.ts'
import { createProvider, type ProviderDeps } from './tools/provider.ts'

function describe({ url, displayName, description, origins, auth }: SiteSpec): Manifest {
  return {
    version: '1',
    displayName,
    description: description ?? `The website at ${new URL(url).host}.`,
    auth,
    pinnedOrigins: origins,
  }
}

/** Everywhere that a session or a password goes. */
const addressOf = ({ origins, auth }: SiteSpec) =>
  JSON.stringify(
    [
      origins,
      domainsOf(auth),
      [new URL(auth.loginUrl).origin],
      auth.reconnect?.allowHosts ?? [],
      secretOrigins(auth).filter((origin) => !origins.includes(origin)),
    ].map((it) => it.toSorted()),
  )

export const createDriver = (deps: SettingsDeps & ProviderDeps): Driver<SiteSpec> => ({
  kind: KIND,
  mayBeShared: true,
  parse: (settings, actor, before) => parseSettings(deps, settings, actor, before),
  describe,
  addressOf,
  documentOf: (spec) => spec.learned?.document.id,
  open: (definition) => createProvider(deps, definition),
})
