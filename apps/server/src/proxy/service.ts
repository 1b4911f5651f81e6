import { isOAuth, type OAuthApps } from '@workbench/connections'
import { createProxy, type ProxyOptions } from '@workbench/proxy'
import type { Core } from '../services.ts'

interface Parts
  extends Pick<ProxyOptions, 'openContext' | 'inFlight' | 'approvals' | 'connectLinks'> {
  agentById: ProxyOptions['callerOf']
  oauthApps: OAuthApps
}

export function createRawProxy(core: Core, parts: Parts) {
  const { settings, store, registry, site, egress, connectionStore, log } = core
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
    recordCall: core.activity.recordCall,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    log,
  })
}
