import { createEgress } from '@workbench/egress'
import type { LocalServers } from '@workbench/local-mcp'
import { withData } from '../cli/support.ts'
import { publicUrlOf } from '../config/settings.ts'
import type { Data } from '../data.ts'
import { createSite } from '../http/site.ts'
import { createIntegrations } from '../integrations.ts'
import { createLocal } from '../local/service.ts'
import { loadRegistry } from '../plugins.ts'
import { createRemote, type Remote } from './service.ts'

type Integrations = ReturnType<typeof createIntegrations> & { local: LocalServers }

/** Runs a command on the remote and local servers. Plugins are loaded, since their names are taken. */
export const withRemote = (
  work: (remote: Remote, data: Data & Integrations, publicUrl: string) => Promise<void>,
) =>
  withData(async (data, settings) => {
    const site = createSite(publicUrlOf(settings))
    const registry = await loadRegistry(settings)
    const egress = createEgress({
      allowHosts: settings.EGRESS_ALLOW_HOSTS,
      proxy: settings.outboundProxy,
    })
    const integrations = createIntegrations({ ...data, registry, egress })
    // Standard output is the command's own.
    const log = { ...console, debug() {} }
    const remote = createRemote({ ...data, ...integrations, site, egress, log })
    const local = createLocal({ ...data, ...integrations, settings, log })
    await work(remote, { ...data, ...integrations, local }, site.publicUrl).finally(() =>
      Promise.all([remote.close(), local.close()]),
    )
  })
