import type { Connections } from '@workbench/connections'
import type { ConnectionStore, DefinitionEditor, Definitions } from '@workbench/core'
import type { LocalServers } from '@workbench/local-mcp'
import type { ImportDeps } from '@workbench/mcp-import'
import { integrationPage } from '../people/portal-urls.ts'

export interface ImportParts {
  editor: DefinitionEditor
  definitions: Pick<Definitions, 'driverOf'>
  connections: Pick<Connections, 'saveValues'>
  connectionStore: Pick<ConnectionStore, 'get'>
  local: Pick<LocalServers, 'whyNotConfined'>
}

/** What an import needs, for the command and for the route alike. */
export function importDeps(parts: ImportParts, publicUrl: string): ImportDeps {
  const { editor, definitions, connections, connectionStore, local } = parts
  return {
    editor,
    definitions,
    secrets: {
      async get(server, userId) {
        const connection = await connectionStore.get(userId, server.id)
        return connection?.secret as Record<string, string> | undefined
      },
      async save(integration, values, actor) {
        await connections.saveValues({ userId: actor.id, integration }, values, actor)
      },
    },
    whyNotConfined: local.whyNotConfined,
    pageOf: (name) => publicUrl + integrationPage(name),
  }
}
