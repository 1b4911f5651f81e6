import type { Logger } from '@workbench/common'
import { apiKeyMode, isOAuth } from '@workbench/connections'
import {
  createCatalog,
  createConnectLinks,
  createInFlightLimit,
  createRecentSecrets,
  createRunCall,
} from '@workbench/core'
import { authTypeOf, offeredEntry, withHints } from '@workbench/directory'
import { createEgress } from '@workbench/egress'
import { createGateway } from '@workbench/gateway'
import { createApprovals, createCeiling } from '@workbench/policy'
import { createProxy } from '@workbench/proxy'
import { createRegistry, type Registry } from '@workbench/registry'
import { createActivity } from './activity/service.ts'
import { createAgents } from './agents/service.ts'
import { createApisService } from './apis/service.ts'
import { createBrowser } from './browser/service.ts'
import { publicUrlOf, type Settings } from './config/settings.ts'
import { createCookies } from './cookie/service.ts'
import type { Data } from './data.ts'
import { openDirectory } from './directory/service.ts'
import { createFilesService } from './files/service.ts'
import { createSite } from './http/site.ts'
import { createIntegrations } from './integrations.ts'
import { createJots } from './jots/service.ts'
import { createLocal } from './local/service.ts'
import { createInboxes } from './mcp/inboxes.ts'
import { createMcpServing } from './mcp/serve.ts'
import { createOAuth } from './oauth/service.ts'
import { createPeople } from './people/service.ts'
import { createReloads, type Plugins } from './plugins.ts'
import { createRemote } from './remote/service.ts'
import { createReplicas } from './replicas/replicas.ts'
import { withResultSchemas } from './result-schemas.ts'
import { createScripts } from './scripts/service.ts'
import { createSitesService } from './sites/service.ts'

export interface Foundation extends Data {
  settings: Settings
  plugins: Plugins
  log: Logger
  /** The port that was bound, which `PORT=0` leaves to the system. */
  port: number
  /** Aborts when a shutdown begins. What would stay open for ever, such as a stream, ends then. */
  stopping: AbortSignal
}

export type Services = ReturnType<typeof createServices>

/** Every library, wired together. */
export function createServices(foundation: Foundation) {
  const { settings, store, emit, plugins, log, port, stopping } = foundation
  const site = createSite(publicUrlOf(settings, port))
  const egress = createEgress({
    allowHosts: settings.EGRESS_ALLOW_HOSTS,
    proxy: settings.outboundProxy,
  })
  const ceiling = createCeiling({ records: store.records('ceiling'), emit })
  const replicas = createReplicas({ records: store.records, url: settings.INTERNAL_URL, log })
  const base = { ...foundation, site, egress, ceiling, replicas }

  // Who may act, and the record of what they do.
  const activity = createActivity(base)
  const people = createPeople(base)
  const agents = createAgents(base, people.activeUser)
  const { policyOf, agentById: callerOf } = agents
  const approvals = createApprovals({
    records: store.records,
    urlOf: (id) => `${site.publicUrl}/approvals/${id}`,
    emit,
    policyOf,
  })

  // What they can act on.
  const files = createFilesService(base, policyOf, () => registry)
  const browser = createBrowser({ ...base, callerOf, files: files.store })
  const jots = createJots(base, policyOf)
  const registry: Registry = createRegistry(
    withResultSchemas({
      ...plugins,
      internal: [browser.plugin, jots.plugin],
      replaceable: files.plugin,
    }),
  )
  const directory = openDirectory(settings)
  const integrations = createIntegrations({ ...base, registry, directory })
  const { definitions, accounts, modes } = integrations
  const parts = { ...base, ...integrations, registry, activity, directory }
  const remote = createRemote(parts, replicas)
  const local = createLocal(parts, replicas)
  const apis = createApisService(parts, files.store)

  // How they sign in there.
  const isAdmin = async (id: string) => (await people.activeUser(id))?.admin === true
  const oauth = createOAuth(parts, isAdmin)
  const cookies = createCookies(parts, browser)
  modes.apikey = apiKeyMode(egress, { isAdmin })
  modes.oauth2 = { ...oauth.mode, startSignIn: oauth.signIns.start }
  modes.cookie = cookies.mode
  const sites = createSitesService({ ...parts, apis, cookies, browser })

  // The way that every call takes.
  const catalog = withHints(createCatalog(definitions, accounts), parts)
  const connectLinks = createConnectLinks(catalog, {
    records: store.records('connect-link'),
    failures: store.records('connect-failure'),
    ttlMs: settings.CONNECT_TTL_SECONDS * 1000,
    urlOf: (id) => `${site.publicUrl}/connect/${id}`,
    policyOf,
    async addable(caller, name) {
      const entry = await offeredEntry(parts, caller, name)
      return entry && { type: authTypeOf(entry) }
    },
  })
  const inFlight = createInFlightLimit()
  const recentSecrets = createRecentSecrets()
  const runCall = createRunCall({
    accounts,
    approvals,
    connectLinks,
    callerOf,
    inFlight,
    recentSecrets,
    recordCall: activity.recordCall,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    log,
  })

  // The doors.
  const proxy = createProxy({
    publicUrl: site.publicUrl,
    definitions,
    runCall,
    records: store.records,
    callerOf,
    network: egress,
    isListedInstance: (definition, origin) =>
      isOAuth(definition) && (oauth.apps.instances(definition) ?? []).includes(origin),
    log,
  })
  const gateway = createGateway({
    catalog,
    definitions,
    links: store.records('resource-links'),
    runCall,
    connectLinks,
    approvals,
    rawAccess: proxy,
    files,
    results: store.results,
    log,
    changes: store.changes,
    stopping,
  })
  const scripts = createScripts({ ...base, gateway, approvals, callerOf })
  const inboxes = createInboxes(store.records('mcp-inbox'), store.changes)
  const mcp = createMcpServing({ inboxes, stopping, log })

  return {
    ...parts,
    people,
    agents,
    approvals,
    browser,
    jots,
    files,
    remote,
    local,
    apis,
    sites,
    oauth,
    cookies,
    catalog,
    connectLinks,
    inFlight,
    redact: recentSecrets.redact,
    runCall,
    proxy,
    gateway,
    scripts,
    mcp,
    reloads: createReloads(parts),
    async close() {
      // First, since a script's calls need all the rest.
      await scripts.close()
      // A refresh that is cut off could lose a token that the provider has already rotated.
      await Promise.all([oauth, remote, local, cookies, browser].map((it) => it.close()))
      await replicas.close()
      await egress.close()
      await activity.close()
    },
  }
}
