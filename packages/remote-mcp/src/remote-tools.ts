import type { Tool } from '@modelcontextprotocol/client'
import { CodedError, createMask } from '@workbench/common'
import type { Provider } from '@workbench/core'
import { listedName } from '@workbench/plugin-sdk'
import { createClients } from './client/clients.ts'
import { upstreamError } from './client/failure.ts'
import type { ClientInfo } from './client/sdk.ts'
import type { EffectOf } from './relay/gate.ts'
import { createListings, type ListingOptions } from './tools/listings.ts'
import { catalogName, type RemoteTool } from './tools/remote-tool.ts'
import { complaintIn, dataIn } from './tools/result.ts'
import type { Upstreams } from './upstream.ts'

const IDLE_MS = 5 * 60_000
// The longest that a timer takes. The gateway's own deadline ends a call.
const NO_TIMEOUT_MS = 2 ** 31 - 1

export interface RemoteToolsOptions extends ListingOptions {
  upstreams: Upstreams
  /** How workbench names itself to servers. */
  info: ClientInfo
  /** How long an unused client stays open. */
  idleMs?: number
}

export type RemoteTools = ReturnType<typeof createRemoteTools>

/** Remote servers' tools, for the gateway's catalogue. */
export function createRemoteTools(options: RemoteToolsOptions) {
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

    async tools({ userId }) {
      const listing = await listings.known(userId, await upstreamOf(userId, server))
      return listing ? { tools: [...listing.tools.values()], index: listing.index } : { tools: [] }
    },

    tool: async (name, { userId }) =>
      listings.find(userId, await upstreamOf(userId, server), listedName(name)),

    async call(tool, args, { caller: { userId }, signal, conceal, attempt }) {
      attempt?.preparing()
      const upstream = await upstreamOf(userId, server)
      const name = tool.remoteName
      // The client mirrors arguments into headers by this. With no output schema, it checks none.
      const toolDefinition = { name, inputSchema: tool.schema() } as Tool
      const params = { name, arguments: args as Record<string, unknown> }
      return clients.use(userId, upstream, async (client, secrets) => {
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
    async (userId, upstream, name) => {
      const tool = await find(userId, upstream, catalogName(upstream.name, name))
      return tool?.remoteName === name ? tool.effect : undefined
    }

  return {
    providerOf,
    effectOf: effectBy(listings.find),
    knownEffectOf: effectBy(listings.peek),

    /** Lists a server now, as after a sign-in, so that the next search has its tools. */
    async warm(userId: string, server: string): Promise<void> {
      const upstream = await upstreams.get(userId, server)
      if (upstream) await listings.warm(userId, upstream)
    },

    close: clients.close,
  }
}
