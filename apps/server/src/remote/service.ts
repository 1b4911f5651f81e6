import type { Logger } from '@workbench/common'
import type { Egress } from '@workbench/egress'
import { clientMetadataDocument } from '@workbench/mcp-signins'
import type { Users } from '@workbench/people'
import type { Registry } from '@workbench/registry'
import { createRemoteServers } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import type { Site } from '../http/site.ts'
import { integrationPage } from '../people/portal-urls.ts'

export const CALLBACK_PATH = '/api/auth/mcp/callback'
export const CLIENT_PATH = '/api/auth/mcp/client.json'

export type Remote = ReturnType<typeof createRemote>

interface Deps {
  store: Pick<Store, 'servers' | 'records' | 'leases'>
  users: Users
  registry: Pick<Registry, 'integration'>
  site: Site
  egress: Egress
  log: Logger
}

export function createRemote({ store, users, registry, site, egress, log }: Deps) {
  const { publicUrl } = site
  const callbackUrl = publicUrl + CALLBACK_PATH
  const clientUrl = publicUrl.startsWith('https:') ? publicUrl + CLIENT_PATH : undefined

  return {
    ...createRemoteServers({
      store: store.servers,
      records: store.records,
      leases: store.leases,
      users,
      egress,
      isPlugin: (name) => registry.integration(name) !== undefined,
      ownOrigins: site.origins,
      urls: {
        callback: callbackUrl,
        clientMetadata: clientUrl,
        page: (name) => publicUrl + integrationPage(name),
      },
      log,
    }),
    callbackUrl,
    clientDocument: clientUrl && clientMetadataDocument(clientUrl, callbackUrl),
  }
}
