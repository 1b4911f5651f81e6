import { createEgress } from '@workbench/egress'
import { createRegistry } from '@workbench/registry'
import { withData } from '../cli/support.ts'
import type { Data } from '../data.ts'
import { createSite } from '../http/site.ts'
import { loadAllPlugins } from '../plugins.ts'
import { createRemote } from './service.ts'

type Remote = ReturnType<typeof createRemote>

/** Runs a command on the remote servers. Plugins are loaded, since their names are taken. */
export const withRemote = (
  work: (remote: Remote, data: Data, publicUrl: string) => Promise<void>,
) =>
  withData(async (data, settings) => {
    const site = createSite(settings.SERVER_PUBLIC_URL ?? `http://localhost:${settings.PORT}`)
    const registry = createRegistry(await loadAllPlugins(settings))
    const egress = createEgress({ proxy: settings.outboundProxy })
    const remote = createRemote({ ...data, site, registry, egress, log: console })
    await work(remote, data, site.publicUrl)
  })
