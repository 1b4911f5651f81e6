import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { CodedError, type Logger } from '@workbench/common'
import { type AgentLine, type Caller, whenClientLeaves } from '@workbench/core'
import type { Fields, MetaCall } from '@workbench/gateway'
import { joinRounds, type Rounds, startRounds } from './ask-in-rounds.ts'
import { askOnStream, passAnswer } from './ask-on-stream.ts'
import { createCancellations } from './cancellations.ts'
import { clientOf, needsSessionId, sessionIdFor } from './client.ts'
import { deliverTo, rpcErrorOf } from './deliver.ts'
import type { Inboxes } from './inboxes.ts'
import { hear, subscribe } from './listen.ts'
import { isPlainCall } from './plain-call.ts'
import {
  type Endpoint,
  INVALID_REQUEST,
  LATEST_LEGACY,
  LEGACY,
  METHOD_NOT_FOUND,
  MODERN,
  type RpcError,
  type RpcMessage,
  type RpcOutcome,
  type RpcRequest,
} from './protocol.ts'
import { Reply } from './reply.ts'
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

/** Streamable HTTP in every protocol version, with nothing kept between requests. */
export interface McpServing {
  /** Resolves when its calls have ended, which may be after the response has. */
  post(exchange: Exchange, body: unknown): Promise<void>
  /** The stream on which a 2025 client hears announcements. It rejects if that cannot begin. */
  get(exchange: Exchange): Promise<void>
}

export interface ServingOptions {
  inboxes: Inboxes
  /** Ends the streams that only listen. Calls in progress are left to finish. */
  stopping: AbortSignal
  log: Logger
}

export function createMcpServing({ inboxes, stopping, log }: ServingOptions): McpServing {
  const cancellations = createCancellations()
  let checks: typeof import('./checks.ts') | undefined

  async function untilStopping<T>(controller: AbortController, work: () => Promise<T>) {
    const stop = () => controller.abort()
    if (stopping.aborted) stop()
    stopping.addEventListener('abort', stop)
    return work().finally(() => stopping.removeEventListener('abort', stop))
  }

  async function initialize({ endpoint, outgoing }: Exchange, params: Fields, call: MetaCall) {
    const protocolVersion = LEGACY.find((it) => it === params.protocolVersion) ?? LATEST_LEGACY
    const id = sessionIdFor(protocolVersion, params.capabilities)
    // A server may describe itself by what its client takes.
    call.caller.offers = clientOf({ 'mcp-session-id': id }).offers
    const { capabilities, serverInfo, instructions } = await endpoint.greeting(call)
    const isNeeded = endpoint.listen || needsSessionId(protocolVersion, params.capabilities)
    if (isNeeded && !outgoing.headersSent) outgoing.setHeader('mcp-session-id', id)
    return { protocolVersion, capabilities, serverInfo, instructions }
  }

  async function discover(endpoint: Endpoint, call: MetaCall) {
    const { capabilities: all, instructions } = await endpoint.greeting(call)
    const { tasks: _, ...capabilities } = all
    return { supportedVersions: [MODERN], capabilities, instructions }
  }

  async function answer(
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
      return untilStopping(controller, () =>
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

  /** Takes the messages that get no answer. It gives false for an answer that nobody awaits. */
  async function accept({ caller }: Exchange, message: RpcMessage, client: string) {
    if (message.method === undefined) return passAnswer(inboxes, caller, message)
    if (message.method === 'notifications/cancelled') {
      cancellations.cancel(client, message.params?.requestId)
    }
    return true
  }

  return {
    async post(exchange, body) {
      const { caller, headers, outgoing } = exchange
      const isPlain = isPlainCall(headers, body)
      if (!isPlain) {
        checks ??= await import('./checks.ts')
        const refusal = checks.refusalOf(headers, body)
        if (refusal) return refuse(outgoing, body, refusal)
      }

      const messages = (Array.isArray(body) ? body : [body]) as RpcMessage[]
      const client = `${caller.agent.id} ${headers['mcp-session-id']}`
      const requests = messages.filter(isRequest)
      let isAccepted = true
      for (const message of messages) {
        if (!isRequest(message) && !(await accept(exchange, message, client))) isAccepted = false
      }
      if (requests.length === 0) {
        return isAccepted ? void outgoing.writeHead(202).end() : refuse(outgoing, body, NOT_ASKED)
      }

      const reply = new Reply(outgoing, Array.isArray(body) ? requests.length : undefined)
      const controllers = requests.map(() => new AbortController())
      whenClientLeaves(outgoing, (reason) => {
        for (const controller of controllers) controller.abort(reason)
      })
      // A client of 2026-07-28 cancels by leaving.
      const cancelsByLeaving = headers['mcp-protocol-version'] === MODERN
      const answers = requests.map((request, index) => {
        const controller = controllers[index] as AbortController
        const unwatch = cancelsByLeaving
          ? undefined
          : cancellations.watch(client, request.id, controller)
        const invalid = isPlain ? undefined : checks?.paramsErrorOf(request)
        return answer(exchange, request, reply, controller, invalid).finally(unwatch)
      })
      await Promise.all(answers)
    },

    async get({ endpoint, caller, headers, outgoing }) {
      caller.offers = clientOf(headers).offers
      const reply = new Reply(outgoing)
      const controller = new AbortController()
      whenClientLeaves(outgoing, (reason) => controller.abort(reason))
      const line: AgentLine = { notify: (notification) => reply.send(notification) }
      const call = { caller, signal: controller.signal, line }
      try {
        await untilStopping(controller, async () => hear(endpoint, call, () => reply.stream()))
      } catch (error) {
        if (!outgoing.headersSent) throw error
      }
      outgoing.end()
    },
  }
}

const isRequest = (message: RpcMessage): message is RpcRequest =>
  message.method !== undefined && message.id !== undefined

const NOT_ASKED = {
  status: 400,
  code: INVALID_REQUEST,
  message: 'This agent has no question open with that id. It may have ended with its call.',
}

function refuse(
  outgoing: ServerResponse,
  body: unknown,
  { status, ...error }: RpcError & { status: number },
) {
  const { method, id } = Object(body)
  const isEchoed = typeof method === 'string' && (typeof id === 'string' || typeof id === 'number')
  new Reply(outgoing).answer({ jsonrpc: '2.0', id: isEchoed ? id : null, error }, status)
}
