import type { Logger } from '@workbench/common'
import {
  type AuthModes,
  apiKeyMode,
  cacheConnections,
  createConnections,
  createOpenContext,
  pluginSource,
} from '@workbench/connections'
import { createInFlightLimit } from '@workbench/core'
import { createEgress } from '@workbench/egress'
import { createGateway, type Gateway } from '@workbench/gateway'
import { createApprovals, createCeiling, type PolicyOf } from '@workbench/policy'
import { createRegistry, type Registry } from '@workbench/registry'
import { createActivity } from './activity/service.ts'
import { createAgents } from './agents/service.ts'
import { createBrowser } from './browser/service.ts'
import { publicUrlOf, type Settings } from './config/settings.ts'
import { createCookies } from './cookie/service.ts'
import type { Data } from './data.ts'
import { createSite } from './http/site.ts'
import { createJots } from './jots/service.ts'
import { createOAuth } from './oauth/service.ts'
import { createPeople } from './people/service.ts'
import { createReloads, type Plugins } from './plugins.ts'
import { createRawProxy } from './proxy/service.ts'
import { createRelay } from './relay/service.ts'
import { createRemote } from './remote/service.ts'

export interface Foundation extends Data {
  settings: Settings
  plugins: Plugins
  log: Logger
  /** The port that was bound, which `PORT=0` leaves to the system. */
  port: number
  /** Aborts when a shutdown begins. What would stay open for ever, such as a stream, ends then. */
  stopping: AbortSignal
}

/** What a feature that brings an internal plugin is built from. */
export type Base = ReturnType<typeof createBase>
/** What every other feature is built from. */
export type Core = Base & {
  registry: Registry
  activity: ReturnType<typeof createActivity>
}
export type Services = ReturnType<typeof createServices>

function createBase(foundation: Foundation) {
  const { settings, store, port } = foundation
  return {
    ...foundation,
    site: createSite(publicUrlOf(settings, port)),
    egress: createEgress({
      allowHosts: settings.EGRESS_ALLOW_HOSTS,
      proxy: settings.outboundProxy,
    }),
    connectionStore: cacheConnections(store.connections, { changes: store.changes }),
    ceiling: createCeiling({ records: store.records('ceiling') }),
  }
}

/** Every library, wired together. */
export function createServices(foundation: Foundation) {
  const base = createBase(foundation)
  const { settings, store, plugins, log, site, egress, connectionStore } = base
  const browser = createBrowser(base)
  // The agents come later, since they need the registry, which needs the jots' plugin.
  const policyOf: PolicyOf = (agentId, userId) => agents.policyOf(agentId, userId)
  const jots = createJots(base, policyOf)
  const registry = createRegistry({ ...plugins, internal: [browser.plugin, jots.plugin] })
  const activity = createActivity(base)
  const core = { ...base, registry, activity }
  const people = createPeople(core)
  const agents = createAgents(core, people.activeUser)
  const isAdmin = async (id: string) => (await people.activeUser(id))?.admin === true
  const oauth = createOAuth(core, isAdmin)
  const cookies = createCookies(core, browser)
  const remote = createRemote(core)
  const relay = createRelay(core, remote.upstreams)
  const apikey = apiKeyMode(egress, { isAdmin })
  const modes: AuthModes = { apikey, oauth2: oauth.mode, cookie: cookies.mode }
  const context = {
    connections: connectionStore,
    modes,
    fetch: egress.trusted,
    publicFetch: egress.publicOnly,
  }
  const inFlight = createInFlightLimit()
  const approvals = createApprovals({
    records: store.records,
    urlOf: (id) => `${site.publicUrl}/approvals/${id}`,
    policyOf,
  })
  const proxy = createRawProxy(core, {
    openContext: createOpenContext(context),
    inFlight,
    agentById: agents.agentById,
    approvals,
    // The gateway comes later, since it needs the proxy.
    connectLinks: { create: (...target) => gateway.connectLinks.create(...target) },
    oauthApps: oauth.apps,
  })

  const gateway: Gateway = createGateway({
    sources: [pluginSource({ registry, ...context }), relay.source],
    rawAccess: proxy,
    approvals,
    recordCall: activity.recordCall,
    links: {
      records: store.records('connect-link'),
      failures: store.records('connect-failure'),
      ttlMs: settings.CONNECT_TTL_SECONDS * 1000,
      urlOf: (id) => `${site.publicUrl}/connect/${id}`,
      policyOf,
    },
    results: store.results,
    changes: store.changes,
    stopping: base.stopping,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    log,
  })

  return {
    ...core,
    people,
    agents,
    oauth,
    browser,
    jots,
    cookies,
    remote,
    relay,
    proxy,
    approvals,
    gateway,
    connections: createConnections({
      registry,
      store: connectionStore,
      modes,
      publicFetch: egress.publicOnly,
    }),
    inFlight,
    reloads: createReloads(core),
    async close() {
      // A refresh that is cut off could lose a token that the provider has already rotated.
      await Promise.all([oauth, remote, relay, cookies, browser].map((feature) => feature.close()))
      await egress.close()
      await activity.close()
    },
  }
}
