import type { Logger } from '@workbench/common'
import type { DefinitionEditor, Definitions } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { clientMetadataDocument } from '@workbench/mcp-signins'
import type { Users } from '@workbench/people'
import { createRemoteServers, createRemoteTools } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import type { Site } from '../http/site.ts'
import { integrationPage } from '../people/portal-urls.ts'
import { VERSION } from '../product.ts'

export const CALLBACK_PATH = '/api/auth/mcp/callback'
export const CLIENT_PATH = '/api/auth/mcp/client.json'

export type Remote = ReturnType<typeof createRemote>

interface Deps {
  store: Pick<Store, 'records' | 'leases'>
  users: Users
  definitions: Definitions
  editor: DefinitionEditor
  site: Site
  egress: Egress
  log: Logger
}

/** Remote MCP servers. It registers their driver. */
export function createRemote({ store, users, definitions, editor, site, egress, log }: Deps) {
  const { publicUrl } = site
  const callbackUrl = publicUrl + CALLBACK_PATH
  const clientUrl = publicUrl.startsWith('https:') ? publicUrl + CLIENT_PATH : undefined
  const servers = createRemoteServers({
    definitions,
    editor,
    records: store.records,
    leases: store.leases,
    users,
    egress,
    ownOrigins: site.origins,
    urls: {
      callback: callbackUrl,
      clientMetadata: clientUrl,
      page: (name) => publicUrl + integrationPage(name),
    },
    log,
  })
  const tools = createRemoteTools({
    upstreams: servers.upstreams,
    records: { listings: store.records('remote-listings'), lists: store.records('remote-lists') },
    info: { name: 'workbench', version: VERSION },
    log,
  })
  definitions.register(servers.driver(tools.providerOf))

  return {
    ...servers,
    tools,
    callbackUrl,
    clientDocument: clientUrl && clientMetadataDocument(clientUrl, callbackUrl),
    close: () => Promise.all([servers.close(), tools.close()]),
  }
}
