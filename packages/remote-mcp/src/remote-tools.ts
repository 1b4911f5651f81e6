import type { Tool } from '@modelcontextprotocol/client'
import { CodedError, createMask } from '@workbench/common'
import type { Provider } from '@workbench/core'
import { listedName } from '@workbench/plugin-sdk'
import { createClients, NO_TIMEOUT_MS } from './client/clients.ts'
import { upstreamError } from './client/failure.ts'
import type { ClientInfo } from './client/sdk.ts'
import type { EffectOf } from './relay/gate.ts'
import { catalogName } from './tools/catalog-name.ts'
import { createListings, type ListingOptions } from './tools/listings.ts'
import type { RemoteTool } from './tools/remote-tool.ts'
import { complaintIn, dataIn } from './tools/result.ts'
import type { Upstreams } from './upstream.ts'

const IDLE_MS = 5 * 60_000

export interface RemoteToolsOptions extends ListingOptions {
  upstreams: Upstreams
  /** How workbench names itself to servers. */
  info: ClientInfo
  /** How long an unused client stays open. */
  idleMs?: number
}

/** Remote servers' tools, for the catalogue and for the relay's policy checks. */
export interface RemoteTools {
  providerOf(server: string): Provider<RemoteTool>
  /** For a tool that is not known, it asks the server. */
  effectOf: EffectOf
  /** It never waits for the server. */
  knownEffectOf: EffectOf
  /** Lists a server now, as after a sign-in, so that the next search has its tools. */
  warm(userId: string, server: string): Promise<void>
  close(): Promise<void>
}

export function createRemoteTools(options: RemoteToolsOptions): RemoteTools {
  const { upstreams, info, idleMs = IDLE_MS } = options
  const clients = createClients({ info, idleMs })
  const listings = createListings(clients, options)

  async function upstreamOf(userId: string, server: string) {
    const upstream = await upstreams.get(userId, server)
    if (upstream) return upstream
    throw new CodedError('INTEGRATION_NOT_FOUND', `${server} has been removed.`)
  }

  const providerOf = (server: string): Provider<RemoteTool> => ({
    status: async ({ userId }) => (await upstreamOf(userId, server)).status,
    checkSignIn: async ({ userId }) => (await upstreamOf(userId, server)).checkSignIn(),

    tools: async ({ userId }) => listings.known(await upstreamOf(userId, server)),

    tool: async (name, { userId }) =>
      listings.find(await upstreamOf(userId, server), listedName(name)),

    async call(tool, args, { caller: { userId }, signal, conceal, attempt }) {
      attempt?.preparing()
      const upstream = await upstreamOf(userId, server)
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
        const result = await client.callTool(params, request)
        if (!result.isError) return dataIn(result)
        throw upstreamError(server, complaintIn(result), createMask(secrets()).text)
      })
    },
  })

  const effectBy =
    (find: typeof listings.find): EffectOf =>
    async (_, upstream, name) => {
      const tool = await find(upstream, catalogName(upstream.name, name))
      return tool?.remoteName === name ? tool.effect : undefined
    }

  return {
    providerOf,
    effectOf: effectBy(listings.find),
    knownEffectOf: effectBy(listings.peek),

    async warm(userId, server) {
      const upstream = await upstreams.get(userId, server)
      if (upstream) await listings.warm(upstream)
    },

    close: clients.close,
  }
}
