import {
  type Browsers,
  browserPlugin,
  createBrowsers,
  createTickets,
  type LoginBrowsers,
  type Tickets,
} from '@workbench/browser'
import { findChromium } from '@workbench/cdp-guard'
import type { Actor, Logger } from '@workbench/common'
import { type CallerOf, callOf } from '@workbench/core'
import type { Files } from '@workbench/files'
import { type Loaded, pluginFromValues } from '@workbench/registry'
import type { Store } from '@workbench/store'
import type { EmitChange } from '../activity/changes.ts'
import type { Settings } from '../config/settings.ts'
import type { Site } from '../http/site.ts'
import { denyReplicas } from '../replicas/addresses.ts'
import { routeBrowsers } from '../replicas/browsers.ts'
import type { Replicas } from '../replicas/replicas.ts'
import { type BlockedDomains, createBlockedDomains } from './blocked-domains.ts'

const DAY_MS = 24 * 60 * 60_000

export interface BrowserService {
  /** The tools by which agents drive their user's browser. */
  plugin: Loaded
  /** Every user's browser, on whichever replica it runs. */
  browsers: LoginBrowsers & Pick<Browsers, 'of'>
  /** This process's own browsers, for work that another replica has forwarded. */
  local: Browsers
  replicas: Replicas
  tickets: Tickets
  blockedDomains: BlockedDomains
  /** Closes a user's browser, and deletes all of its profiles. */
  reset(userId: string, actor: Actor): Promise<void>
  close(): Promise<void>
}

interface Deps {
  settings: Settings
  store: Pick<Store, 'records' | 'leases'>
  replicas: Replicas
  site: Site
  port: number
  emit: EmitChange
  callerOf: CallerOf
  files: Pick<Files, 'usage'>
  log: Logger
}

export function createBrowser(deps: Deps): BrowserService {
  const { settings, store, replicas, site, port, emit, log } = deps
  const { CHROMIUM_PATH, INTERNAL_URL } = settings
  const blockedDomains = createBlockedDomains({ records: store.records('blocked-domains'), emit })
  const local = createBrowsers({
    chromium: {
      findChromium: () => findChromium({ path: CHROMIUM_PATH, searchPath: settings.env.PATH }),
      sandbox: settings.BROWSER_SANDBOX,
      proxy: settings.outboundProxy,
      pageMemoryMb: settings.BROWSER_PAGE_MEMORY_MB,
      blocklist: blockedDomains.blocklist,
      // An agent that could open the portal could approve its own calls.
      never: denyReplicas(replicas, {
        ports: [port],
        urls: [site.publicUrl, ...(INTERNAL_URL ? [INTERNAL_URL] : [])],
      }),
    },
    reach: {
      allowHosts: settings.EGRESS_ALLOW_HOSTS,
      loopbackPorts: settings.BROWSER_LOOPBACK_ALLOW_PORTS,
    },
    store,
    idleMs: settings.BROWSER_SESSION_TTL_SECONDS * 1000,
    profileTtlMs: settings.BROWSER_PROFILE_TTL_DAYS * DAY_MS,
    maxWaitMs: (settings.TOOL_TIMEOUT_SECONDS * 1000) / 2,
    beforeWrite: replicas.checkHeld,
    async fileRoom(userId) {
      const { used, quota, largestFile } = await deps.files.usage(userId)
      return { largestFile, free: quota - used }
    },
    hasAccess: async (userId, agentId) => (await deps.callerOf(agentId, userId)) !== undefined,
    log,
  })
  replicas.keep(local)
  const browsers = routeBrowsers(local, replicas)
  const values = browserPlugin({
    browserOf: browsers.of,
    callOf(ctx) {
      const call = callOf(ctx)
      if (!call) throw new Error('A browser tool ran outside a call.')
      const { id, name } = call.caller.agent
      return { agent: { id, name }, signal: call.signal }
    },
    liveUrl: `${site.publicUrl}/browser`,
  })

  return {
    plugin: pluginFromValues({ ...values, source: 'built-in' }),
    browsers,
    local,
    replicas,
    tickets: createTickets({ records: store.records('live-ticket') }),
    blockedDomains,
    async reset(userId, actor) {
      await browsers.of(userId).reset()
      await emit(actor, { action: 'browser.reset' })
    },
    close: local.close,
  }
}
