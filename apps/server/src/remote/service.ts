import { clientMetadataDocument } from '@workbench/mcp-signins'
import { createRemoteServers } from '@workbench/remote-mcp'
import { integrationPage } from '../oauth/callback.ts'
import type { Core } from '../services.ts'

export const CALLBACK_PATH = '/api/auth/mcp/callback'
export const CLIENT_PATH = '/api/auth/mcp/client.json'

type Needs = Pick<Core, 'store' | 'users' | 'registry' | 'site' | 'egress' | 'log'>

export function createRemote({ store, users, registry, site, egress, log }: Needs) {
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
