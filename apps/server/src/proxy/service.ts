import { type Caller, isOAuth, type OAuthApps } from '@workbench/gateway'
import type { User } from '@workbench/people'
import { createProxy, type ProxyOptions } from '@workbench/proxy'
import { PORTAL_AGENT } from '../http/auth.ts'
import type { Core } from '../services.ts'

interface Parts extends Pick<ProxyOptions, 'openContext' | 'inFlight'> {
  agentById: ProxyOptions['callerOf']
  activeUser(id: string): Promise<User | undefined>
  oauthApps: OAuthApps
}

export function createRawProxy(core: Core, parts: Parts) {
  const { settings, store, registry, site, egress, connectionStore, log } = core
  const { openContext, inFlight, agentById, activeUser, oauthApps } = parts

  /** A person who tries a clone-URL tool in the portal has no key or grant. */
  async function callerOf(agentId: string, userId: string): Promise<Caller | undefined> {
    if (agentId !== PORTAL_AGENT.id) return agentById(agentId, userId)
    const user = await activeUser(userId)
    return (
      user && {
        userId,
        email: user.email,
        agent: PORTAL_AGENT,
        policy: await core.ceiling.over({}),
      }
    )
  }

  return createProxy({
    publicUrl: site.publicUrl,
    registry,
    connections: connectionStore,
    openContext,
    records: store.records,
    callerOf,
    network: egress,
    isListedInstance: (integration, origin) =>
      isOAuth(integration) && (oauthApps.instances(integration) ?? []).includes(origin),
    inFlight,
    recordCall: core.activity.recordCall,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    log,
  })
}
