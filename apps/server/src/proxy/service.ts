import type { Logger } from '@workbench/common'
import { isOAuth, type OAuthApps } from '@workbench/connections'
import type { ConnectionStore } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { createProxy, type ProxyOptions } from '@workbench/proxy'
import type { Registry } from '@workbench/registry'
import type { Store } from '@workbench/store'
import type { Activity } from '../activity/service.ts'
import type { Settings } from '../config/settings.ts'
import type { Site } from '../http/site.ts'

interface Parts
  extends Pick<ProxyOptions, 'openContext' | 'inFlight' | 'approvals' | 'connectLinks'> {
  agentById: ProxyOptions['callerOf']
  oauthApps: OAuthApps
}

interface Deps {
  settings: Pick<Settings, 'TOOL_TIMEOUT_SECONDS'>
  store: Pick<Store, 'records'>
  registry: Registry
  site: Site
  egress: Egress
  connectionStore: ConnectionStore
  activity: Pick<Activity, 'recordCall'>
  log: Logger
}

export function createRawProxy(deps: Deps, parts: Parts) {
  const { settings, store, registry, site, egress, connectionStore, log } = deps
  const { openContext, inFlight, approvals, connectLinks, agentById, oauthApps } = parts

  return createProxy({
    publicUrl: site.publicUrl,
    registry,
    connections: connectionStore,
    openContext,
    records: store.records,
    callerOf: agentById,
    network: egress,
    isListedInstance: (integration, origin) =>
      isOAuth(integration) && (oauthApps.instances(integration) ?? []).includes(origin),
    inFlight,
    approvals,
    connectLinks,
    recordCall: deps.activity.recordCall,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    log,
  })
}
