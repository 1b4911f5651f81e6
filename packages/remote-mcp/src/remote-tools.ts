import type { Tool } from '@modelcontextprotocol/client'
import { CodedError, createMask } from '@workbench/common'
import type { Source } from '@workbench/core'
import { listedName } from '@workbench/plugin-sdk'
import { createClients } from './client/clients.ts'
import { upstreamError } from './client/failure.ts'
import type { ClientInfo } from './client/sdk.ts'
import type { EffectOf } from './relay/gate.ts'
import { createListings, type ListingOptions } from './tools/listings.ts'
import { catalogName, type RemoteTool, SEPARATOR } from './tools/remote-tool.ts'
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

  async function knownListings(userId: string, server?: string) {
    const wanted = (await upstreams.list(userId)).filter(({ name }) => !server || name === server)
    const known = await Promise.all(wanted.map((upstream) => listings.known(userId, upstream)))
    return known.filter((listing) => listing !== undefined)
  }

  const source: Source<RemoteTool> = {
    integrations: async (userId) => (await upstreams.list(userId)).map((it) => it.integration),

    integration: async (userId, name) => (await upstreams.get(userId, name))?.integration,

    tools: async (userId, server) =>
      (await knownListings(userId, server)).flatMap(({ tools }) => [...tools.values()]),

    indexes: async (userId) => (await knownListings(userId)).map((listing) => listing.index()),

    async tool(userId, name) {
      const end = name.indexOf(SEPARATOR)
      const upstream = end > 0 ? await upstreams.get(userId, name.slice(0, end)) : undefined
      return upstream && listings.find(userId, upstream, listedName(name))
    },

    async run(tool, args, { userId, signal, conceal, attempt }) {
      attempt?.preparing()
      const server = tool.integration.name
      const upstream = await upstreams.get(userId, server)
      if (!upstream) throw new CodedError('INTEGRATION_NOT_FOUND', `${server} has been removed.`)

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
  }

  const effectBy =
    (find: typeof listings.find): EffectOf =>
    async (userId, upstream, name) => {
      const tool = await find(userId, upstream, catalogName(upstream.name, name))
      return tool?.remoteName === name ? tool.effect : undefined
    }

  return {
    source,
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
