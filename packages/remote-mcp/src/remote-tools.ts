import type { Tool } from '@modelcontextprotocol/client'
import { createMask } from '@workbench/common'
import type { Provider, Viewer } from '@workbench/core'
import { listedName } from '@workbench/plugin-sdk'
import { createClients, NO_TIMEOUT_MS } from './client/clients.ts'
import { upstreamError } from './client/failure.ts'
import type { ClientInfo } from './client/sdk.ts'
import type { EffectOf } from './relay/gate.ts'
import type { Server } from './servers/server.ts'
import { catalogName } from './tools/catalog-name.ts'
import { createListings, type ListingOptions } from './tools/listings.ts'
import type { RemoteTool } from './tools/remote-tool.ts'
import { complaintIn, dataIn } from './tools/result.ts'
import type { Upstream } from './upstream.ts'

const IDLE_MS = 5 * 60_000

export interface RemoteToolsOptions extends ListingOptions {
  /** Rejects with NOT_CONNECTED for an account that the user does not have. */
  upstreamFor(server: Server, viewer: Viewer): Promise<Upstream>
  /** How workbench names itself to servers. */
  info: ClientInfo
  /** How long an unused client stays open. */
  idleMs?: number
}

/** Remote servers' tools, for the catalogue and for the relay's policy checks. */
export interface RemoteTools {
  providerOf(server: Server): Provider<RemoteTool>
  /** For a tool that is not known, it asks the server. */
  effectOf: EffectOf
  /** It never waits for the server. */
  knownEffectOf: EffectOf
  /** Lists a server now, as after a sign-in, so that the next search has its tools. */
  warm(server: Server, viewer: Viewer): Promise<void>
  close(): Promise<void>
}

export function createRemoteTools(options: RemoteToolsOptions): RemoteTools {
  const { upstreamFor, info, idleMs = IDLE_MS } = options
  const clients = createClients({ info, idleMs })
  const listings = createListings(clients, options)

  const providerOf = (server: Server): Provider<RemoteTool> => ({
    tools: async (viewer) => listings.known(await upstreamFor(server, viewer)),

    tool: async (name, viewer) =>
      listings.find(await upstreamFor(server, viewer), listedName(name)),

    async call(tool, args, { caller: { userId }, credential, signal, conceal, attempt, pace }) {
      // The client outlives this call, so it takes the credential's account and not its `http`.
      const { account } = await credential()
      attempt?.preparing()
      const upstream = await upstreamFor(server, { userId, account })
      const name = tool.remoteName
      // The SDK reads from the schema which arguments MCP repeats in headers. It gets no output
      // schema, since it would refuse a result that does not fit one.
      const toolDefinition = { name, inputSchema: tool.schema() } as Tool
      const params = { name, arguments: args as Record<string, unknown> }
      return clients.use(upstream, async ({ client, secrets }) => {
        const request = { signal, toolDefinition, timeout: NO_TIMEOUT_MS }
        conceal(secrets)
        signal.throwIfAborted()
        attempt?.sending()
        const result = await clients.paced(pace, (headers) =>
          client.callTool(params, { ...request, headers }),
        )
        if (!result.isError) return dataIn(result)
        throw upstreamError(server.name, complaintIn(result), createMask(secrets()).text)
      })
    },
  })

  const effectBy =
    (find: typeof listings.find): EffectOf =>
    async (server, viewer, name) => {
      const tool = await find(await upstreamFor(server, viewer), catalogName(server.name, name))
      return tool?.remoteName === name ? tool.effect : undefined
    }

  return {
    providerOf,
    effectOf: effectBy(listings.find),
    knownEffectOf: effectBy(listings.peek),

    warm: async (server, viewer) => listings.warm(await upstreamFor(server, viewer)),

    close: clients.close,
  }
}
