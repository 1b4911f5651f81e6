import { type CodedError, isRecord } from '@workbench/common'
import {
  type Call,
  type Definition,
  type McpEndpoint,
  maskMcpMessage,
  type Provider,
  type RunCall,
  viewerOf,
} from '@workbench/core'
import type { Fields, MetaCall } from '@workbench/gateway'
import { catalogName, type ToolChanges } from '@workbench/mcp-client'
import {
  callsIn,
  type EffectOf,
  entryOf,
  explained,
  readMessage,
  toolViewOf,
  usesOf,
} from '@workbench/remote-mcp'
import { type Endpoint, MCP } from '../mcp/protocol.ts'

/** These describe the agent's request to workbench, whose session with the server has its own. */
const OWN_META = [
  'progressToken',
  ...['protocolVersion', 'clientInfo', 'clientCapabilities'].map((key) => MCP + key),
]

/** How each server last described itself, by user and account, since it may name whose it is. */
const serverInfos = new WeakMap<Definition, Map<string, Fields>>()

interface Deps {
  runCall: RunCall
  toolChanges: Pick<ToolChanges, 'of'>
}

export interface Served {
  definition: Definition
  provider: Provider
  mcp: McpEndpoint
  userId: string
  /** The default account when absent. */
  account?: string
}

/**
 * What `/mcp/<name>` serves for a server whose bytes cannot be piped: that server's own names,
 * results and errors, under the piping relay's rules.
 */
export function serverEndpoint({ runCall, toolChanges }: Deps, served: Served): Endpoint {
  const { definition, provider, mcp, userId, account } = served
  const { name } = definition
  const viewerKey = `${userId} ${account ?? ''}`

  /** Runs `work` if policy allows the message, and masks what it gives. */
  function guarded<Result extends object>(
    call: MetaCall,
    message: { method: string; params?: Fields },
    work: (admitted: Call) => Promise<Result>,
  ): Promise<Result> {
    const { caller, signal, line } = call
    const calls = callsIn({ value: message })
    const entries = calls.map((it) => entryOf(name, account, it))
    const effectOf: EffectOf<Definition> = async (_server, _viewer, own) => {
      const tool = await provider.tool?.(catalogName(name, own), viewerOf(caller, account), signal)
      // A name with unusual characters is listed under another, which the server does not know.
      if (!tool || ('remoteName' in tool && tool.remoteName !== own)) return undefined
      return { effect: tool.effect, claimedEffect: tool.claimedEffect }
    }
    // If the lookup fails, the call meets the same failure, with a link to mend it.
    const knownEffectOf: typeof effectOf = (...args) => effectOf(...args).catch(() => undefined)
    const lookUps = { effectOf, knownEffectOf }
    const deliver = (result: Result, secrets: string[]) =>
      maskMcpMessage({ result }, secrets).result
    const request = { door: 'relay' as const, signal, line, entries, outcomeOf, deliver }

    return runCall(caller, request, async (pending) => {
      const read = () => [readMessage(message)]
      const uses = await usesOf(lookUps, definition, { caller, account }, calls, read)
      const admitted = await pending.authorize({ definition, account, uses })
      // The agent and the server agree between them how long a call or a stream may take.
      return admitted.offTheClock(() => work(admitted))
    }).catch((error: CodedError) => {
      throw explained(error)
    })
  }

  return {
    isUntimed: true,
    serverInfo: () => serverInfos.get(definition)?.get(viewerKey),

    async greeting(call) {
      const greeting = await guarded(call, { method: 'initialize' }, mcp.greeting)
      const serverInfo = greeting.serverInfo ?? { name, version: definition.version }
      const known = serverInfos.get(definition) ?? new Map()
      serverInfos.set(definition, known.set(viewerKey, serverInfo))
      return { ...greeting, serverInfo }
    },

    request(method, given, call) {
      const params = forServer(given)
      return guarded(call, { method, params }, async (admitted) => {
        const result = await mcp.request(method, params, admitted)
        if (method !== 'tools/list' || !Array.isArray(result.tools)) return result
        const shows = toolViewOf(name, (await toolChanges.of(definition)).effects, call)
        const tools = shows ? result.tools.map(shows).filter(Boolean) : result.tools
        return { ...result, tools }
      })
    },

    async listen(call, opened) {
      await guarded(call, { method: 'subscriptions/listen' }, async (admitted) => {
        await admitted.credential()
        const listening = mcp.listen(admitted, admitted.notify)
        opened()
        await listening
        return {}
      })
    },
  }
}

const outcomeOf = (result: object) =>
  'isError' in result && result.isError === true ? 'UPSTREAM_ERROR' : 'ok'

function forServer(params: Fields): Fields {
  if (!isRecord(params._meta)) return params
  const { _meta, ...rest } = params
  const kept = Object.entries(_meta).filter(([key]) => !OWN_META.includes(key))
  if (kept.length > 0) rest._meta = Object.fromEntries(kept)
  return rest
}
