import type { ServerResponse } from 'node:http'
import { type AgentLine, whenClientLeaves } from '@workbench/core'
import { answer, type Exchange, type ServingOptions } from './answer.ts'
import { passAnswer } from './ask-on-stream.ts'
import { createCancellations } from './cancellations.ts'
import { clientOf } from './client.ts'
import { hear, untilStopping } from './listen.ts'
import { isPlainCall } from './plain-call.ts'
import {
  INVALID_REQUEST,
  MODERN,
  type RpcError,
  type RpcMessage,
  type RpcRequest,
} from './protocol.ts'
import { Reply, SILENT_MS } from './reply.ts'

/** Streamable HTTP in every protocol version, with nothing kept between requests. */
export interface McpServing {
  /** Resolves when its calls have ended, which may be after the response has. */
  post(exchange: Exchange, body: unknown): Promise<void>
  /** The stream on which a 2025 client hears announcements. It rejects if that cannot begin. */
  get(exchange: Exchange): Promise<void>
}

export function createMcpServing(options: ServingOptions): McpServing {
  const { inboxes, stopping } = options
  const cancellations = createCancellations()
  let checks: typeof import('./checks.ts') | undefined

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
      if (exchange.endpoint.isUntimed) {
        const timer = setTimeout(() => reply.stream(), SILENT_MS).unref()
        outgoing.on('close', () => clearTimeout(timer))
      }
      const controllers = requests.map(() => new AbortController())
      whenClientLeaves(outgoing, (reason) => {
        for (const controller of controllers) controller.abort(reason)
      })
      // A client of 2026-07-28 cancels by leaving.
      const cancelsByLeaving = headers['mcp-protocol-version'] === MODERN
      async function answerOne(request: RpcRequest, index: number) {
        const controller = controllers[index] as AbortController
        const unwatch = !cancelsByLeaving && cancellations.watch(client, request.id, controller)
        try {
          const invalid = isPlain ? undefined : checks?.paramsErrorOf(request)
          await answer(options, exchange, request, reply, controller, invalid)
        } finally {
          if (unwatch) unwatch()
        }
      }
      await (isPlain ? answerOne(body as RpcRequest, 0) : Promise.all(requests.map(answerOne)))
    },

    async get({ endpoint, caller, headers, outgoing }) {
      caller.offers = clientOf(headers).offers
      const reply = new Reply(outgoing)
      const controller = new AbortController()
      whenClientLeaves(outgoing, (reason) => controller.abort(reason))
      const line: AgentLine = { notify: (notification) => reply.send(notification) }
      const call = { caller, signal: controller.signal, line }
      try {
        await untilStopping(stopping, controller, async () =>
          hear(endpoint, call, () => reply.stream()),
        )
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
