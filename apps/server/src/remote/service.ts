import type { Logger } from '@workbench/common'
import type { AuthModes, CachedConnectionStore } from '@workbench/connections'
import type { Accounts, DefinitionEditor, Definitions } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import type { ToolChanges } from '@workbench/mcp-client'
import { clientMetadataDocument } from '@workbench/mcp-signins'
import type { Users } from '@workbench/people'
import { createRemoteServers, type RemoteServers } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import type { EmitChange } from '../activity/changes.ts'
import type { Site } from '../http/site.ts'
import { integrationPage } from '../people/portal-urls.ts'
import { VERSION } from '../product.ts'
import type { Replicas } from '../replicas/replicas.ts'

export const CALLBACK_PATH = '/api/auth/mcp/callback'
export const CLIENT_PATH = '/api/auth/mcp/client.json'

export interface Remote extends RemoteServers {
  callbackUrl: string
  /** Given when vendors can fetch it, which takes an https address. */
  clientDocument?: object
}

interface Deps {
  store: Pick<Store, 'records' | 'leases' | 'changes'>
  users: Users
  definitions: Definitions
  editor: DefinitionEditor
  accounts: Accounts
  toolChanges: ToolChanges
  connectionStore: CachedConnectionStore
  modes: AuthModes
  site: Site
  egress: Egress
  emit: EmitChange
  log: Logger
}

/** Remote MCP servers. It registers their driver and their auth mode. A command has no `replicas`. */
export function createRemote(deps: Deps, replicas?: Replicas): Remote {
  const { store, users, definitions, editor, accounts, modes, site, egress, log } = deps
  const { publicUrl } = site
  const callbackUrl = publicUrl + CALLBACK_PATH
  const clientUrl = publicUrl.startsWith('https:') ? publicUrl + CLIENT_PATH : undefined
  const remote = createRemoteServers({
    definitions,
    editor,
    accounts,
    toolChanges: deps.toolChanges,
    connections: deps.connectionStore,
    records: store.records,
    leases: store.leases,
    changes: store.changes,
    owners: replicas?.isShared ? replicas : undefined,
    users,
    egress,
    ownOrigins: site.origins,
    urls: {
      callback: callbackUrl,
      clientMetadata: clientUrl,
      page: (name) => publicUrl + integrationPage(name),
    },
    info: { name: 'workbench', version: VERSION },
    emit: deps.emit,
    log,
  })
  definitions.register(remote.driver)
  modes.remote = remote.mode
  if (replicas?.isShared)
    replicas.keep({ isOpen: remote.tools.holdsState, abandon: remote.tools.leave })

  const clientDocument = clientUrl ? clientMetadataDocument(clientUrl, callbackUrl) : undefined
  return { ...remote, callbackUrl, clientDocument }
}
