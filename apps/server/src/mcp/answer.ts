import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { CodedError, type Logger } from '@workbench/common'
import type { AgentLine, Caller } from '@workbench/core'
import type { Fields, MetaCall } from '@workbench/gateway'
import { joinRounds, type Rounds, startRounds } from './ask-in-rounds.ts'
import { askOnStream } from './ask-on-stream.ts'
import { clientOf, needsSessionId, sessionIdFor } from './client.ts'
import { deliverTo, rpcErrorOf } from './deliver.ts'
import type { Inboxes } from './inboxes.ts'
import { subscribe, untilStopping } from './listen.ts'
import {
  type Endpoint,
  LATEST_LEGACY,
  LEGACY,
  METHOD_NOT_FOUND,
  MODERN,
  type RpcError,
  type RpcOutcome,
  type RpcRequest,
} from './protocol.ts'
import type { Reply } from './reply.ts'
import { withServerInfo } from './versions.ts'

const LEGACY_ONLY = /^(initialize|ping|logging\/setLevel|resources\/(un)?subscribe)$/
const MODERN_ONLY = /^(server\/discover|subscriptions\/listen)$/
/** The requests that 2026-07-28 lets a server answer with questions. */
const MAY_ASK = ['tools/call', 'prompts/get', 'resources/read']

/** One HTTP request of an authenticated agent. */
export interface Exchange {
  endpoint: Endpoint
  /** It belongs to this request alone, and is given the client's `offers`. */
  caller: Caller
  headers: IncomingHttpHeaders
  outgoing: ServerResponse
}

export interface ServingOptions {
  inboxes: Inboxes
  /** Ends the streams that only listen. Calls in progress are left to finish. */
  stopping: AbortSignal
  log: Logger
}

/** Runs one request, whichever version it speaks, and writes its events and outcome to `reply`. */
export async function answer(
  { inboxes, stopping, log }: ServingOptions,
  exchange: Exchange,
  request: RpcRequest,
  reply: Reply,
  controller: AbortController,
  invalid?: RpcError,
) {
  const { endpoint, caller, headers } = exchange
  const { method, params = {} } = request
  const { signal } = controller
  const { version, offers } = clientOf(headers, request)
  caller.offers = offers
  const isModern = version === MODERN
  const toRequest = deliverTo(reply, request, version)
  if ((isModern ? LEGACY_ONLY : MODERN_ONLY).test(method)) {
    const error = { code: METHOD_NOT_FOUND, message: `Method not found in ${version}` }
    return toRequest({ outcome: { error } })
  }
  if (invalid) return toRequest({ outcome: { error: invalid } })

  let rounds: Rounds | undefined
  const line: AgentLine = {
    progress: (progress) => (rounds?.deliver ?? toRequest)({ progress }),
    notify: (notification) => (rounds?.deliver ?? toRequest)({ notification }),
    ask(question, asking) {
      if (!isModern) return askOnStream(inboxes, caller, reply, question, asking)
      if (!MAY_ASK.includes(method)) {
        throw new CodedError('NOT_ALLOWED', `A client cannot be asked anything during ${method}.`)
      }
      rounds ??= startRounds(inboxes, caller, request, toRequest, () => controller.abort())
      return rounds.ask(question, asking)
    },
  }
  const call = { caller, signal, line }

  function run(): Promise<Fields> {
    if (method === 'initialize') return initialize(exchange, params, call)
    if (method === 'server/discover') return discover(endpoint, call)
    if (method !== 'subscriptions/listen') return endpoint.request(method, params, call)
    return untilStopping(stopping, controller, () =>
      subscribe(endpoint, { caller, signal }, request, reply),
    )
  }

  let outcome: RpcOutcome
  try {
    if (isModern && params.requestState !== undefined) {
      outcome = await joinRounds(inboxes, caller, request, toRequest, signal)
    } else {
      const result = await run()
      outcome = { result: withServerInfo(result, isModern ? endpoint.serverInfo() : undefined) }
    }
  } catch (thrown) {
    outcome = { error: rpcErrorOf(thrown, log) }
  }
  return rounds ? rounds.finish(outcome) : toRequest({ outcome })
}

async function initialize({ endpoint, outgoing }: Exchange, params: Fields, call: MetaCall) {
  const protocolVersion = LEGACY.find((it) => it === params.protocolVersion) ?? LATEST_LEGACY
  const id = sessionIdFor(protocolVersion, params.capabilities)
  // A server may describe itself by what its client takes.
  call.caller.offers = clientOf({ 'mcp-session-id': id }).offers
  const isNeeded = endpoint.listen || needsSessionId(protocolVersion, params.capabilities)
  // The headers may go out while a slow server is still starting.
  if (isNeeded && !outgoing.headersSent) outgoing.setHeader('mcp-session-id', id)
  const { capabilities, serverInfo, instructions } = await endpoint.greeting(call)
  return { protocolVersion, capabilities, serverInfo, instructions }
}

async function discover(endpoint: Endpoint, call: MetaCall) {
  const { capabilities: all, instructions } = await endpoint.greeting(call)
  const { tasks: _, ...capabilities } = all
  return { supportedVersions: [MODERN], capabilities, instructions }
}
