import type { CallToolResult } from '@modelcontextprotocol/client'
import { type Clock, createMask, type Logger, type Records } from '@workbench/common'
import { type Call, type McpEndpoint, type Provider, type Viewer, viewerOf } from '@workbench/core'
import { withWarning } from '@workbench/gateway'
import { listedName } from '@workbench/plugin-sdk'
import { reviewResult } from './changes/review.ts'
import { createOffers } from './offers.ts'
import { upstreamError } from './sessions/failure.ts'
import type { Request } from './sessions/request.ts'
import type { ClientInfo } from './sessions/sdk.ts'
import {
  createSessions,
  type RouteSessions,
  type SessionEvents,
  type Sessions,
} from './sessions/sessions.ts'
import { takeStateLost } from './sessions/state-lost.ts'
import { catalogName } from './tools/catalog-name.ts'
import { createListings } from './tools/listings.ts'
import type { RemoteTool } from './tools/remote-tool.ts'
import { complaintIn, dataIn } from './tools/result.ts'
import type { Upstream } from './upstream.ts'

export interface McpClientOptions {
  records<T>(kind: string): Records<T>
  /** How workbench names itself to servers. */
  info: ClientInfo
  /** How long a search waits for a server that has never been listed, once. */
  firstWaitMs?: number
  /** For a driver whose sessions may be held by another replica. */
  route?: RouteSessions
  log: Logger
  now?: Clock
}

/** Rejects with NOT_CONNECTED for an account that the user does not have. */
export type UpstreamFor = (viewer: Viewer) => Promise<Upstream>

export interface McpProvider extends Provider<RemoteTool> {
  tool(name: string, viewer: Viewer): Promise<RemoteTool | undefined>
  mcp: McpEndpoint
  /** A tool as last seen. It never waits for the server. */
  knownTool(name: string, viewer: Viewer): Promise<RemoteTool | undefined>
  /** Lists the server now, as after a sign-in, so that the next search has its tools. */
  warm(viewer: Viewer): Promise<void>
}

/** workbench as a client of one driver's servers. */
export interface McpClient {
  providerOf(upstreamFor: UpstreamFor): McpProvider
  sessions: Sessions
}

export function createMcpClient(options: McpClientOptions): McpClient {
  const { records, info, route } = options
  const events: SessionEvents = {
    opened(upstream) {
      if (!upstream.sleeps) return
      listings.opened(upstream)
      offers.opened(upstream)
    },
    changed: (upstream, list) => (list === 'tools' ? listings : offers).changed(upstream),
    closed(upstream) {
      listings.closed(upstream)
      offers.closed(upstream)
    },
  }
  const createHere = (heard: SessionEvents) => createSessions(info, heard)
  const sessions = route ? route(createHere, events) : createHere(events)
  const listings = createListings(sessions, {
    ...options,
    records: { listings: records('remote-listings'), lists: records('remote-lists') },
  })
  const offers = createOffers(sessions, { ...options, records: records('mcp-offers') })

  function providerOf(upstreamFor: UpstreamFor): McpProvider {
    async function caughtUp(viewer: Viewer) {
      const upstream = await upstreamFor(viewer)
      if (sessions.catchUp) await sessions.catchUp(upstream)
      return upstream
    }

    /** A session outlives the call, so it takes the credential's account and not its `http`. */
    async function upstreamOf(call: Call) {
      const { account } = await call.credential()
      call.attempt?.preparing()
      return upstreamFor(viewerOf(call.caller, account))
    }

    const send = (upstream: Upstream, request: Request, call: Call, conceal = call.conceal) =>
      sessions.request(upstream, request, {
        agentId: call.caller.agent.id,
        signal: call.signal,
        pace: call.pace,
        progress: call.progress,
        notify: call.notify,
        ask: call.ask,
        onTimeout: call.onTimeout,
        conceal,
        sending: () => call.attempt?.sending(),
      })

    /** An agent's own tools/list, which no listing of ours may have seen. */
    async function listFor(upstream: Upstream, params: Request['params'], call: Call) {
      let secrets = (): string[] => []
      const result = await send(upstream, { method: 'tools/list', params }, call, (source) => {
        secrets = source
        call.conceal(source)
      })
      const { review, userId, account } = upstream
      const agent = { userId, account, agentId: call.caller.agent.id }
      return review ? reviewResult(review, agent, { result, secrets: secrets() }) : result
    }

    return {
      tools: async (viewer) => listings.known(await caughtUp(viewer)),
      tool: async (name, viewer) => listings.find(await caughtUp(viewer), listedName(name)),
      knownTool: async (name, viewer) => listings.peek(await upstreamFor(viewer), name),
      warm: async (viewer) => listings.warm(await upstreamFor(viewer)),

      async call(tool, args, call) {
        const upstream = await upstreamOf(call)
        const params = { name: tool.remoteName, arguments: args }
        const request = { method: 'tools/call', params, tool: tool.calling() }
        let secrets = (): string[] => []
        const result = (await send(upstream, request, call, (source) => {
          secrets = source
          call.conceal(source)
        })) as CallToolResult
        const warning = takeStateLost(result, upstream.name)
        if (!result.isError) return dataIn(result, warning)
        const { text } = createMask(secrets())
        throw upstreamError(upstream.name, complaintIn(result), text, { warning })
      },

      mcp: {
        offer: async (viewer) => offers.offer(await caughtUp(viewer)),
        greeting: async (call) => offers.greeting(await upstreamOf(call)),

        async request(method, params, call) {
          const upstream = await upstreamOf(call)
          if (method === 'tools/list') return listFor(upstream, params, call)
          const name = method === 'tools/call' && catalogName(upstream.name, String(params?.name))
          const tool = name ? await listings.peek(upstream, name) : undefined
          const result = await send(upstream, { method, params, tool: tool?.calling() }, call)
          const warning = takeStateLost(result, upstream.name)
          return warning ? withWarning(result, warning) : result
        },

        listen: async (call, hear) =>
          sessions.listen(await upstreamOf(call), hear, call.signal, call.conceal),
      },
    }
  }

  return { providerOf, sessions }
}
