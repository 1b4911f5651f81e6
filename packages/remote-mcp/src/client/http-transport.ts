import { randomInt } from 'node:crypto'
import {
  isJSONRPCErrorResponse,
  type JSONRPCMessage,
  METHOD_NOT_FOUND,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { type Fetch, tryParseJson } from '@workbench/common'
import { withMarks, withoutMarks } from '@workbench/mcp-client/sdk'
import type { Resumable } from './wire.ts'

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1]

export const NO_ANSWER =
  'It ended its reply without an answer, so the call may or may not have run.'

/**
 * Ends a request when its stream ends, and closes the stream when the request is cancelled. The
 * SDK's own transport would leave the other one waiting. It can also join an earlier session.
 */
export class HttpTransport extends StreamableHTTPClientTransport {
  readonly #streams = new Map<unknown, AbortController>()
  readonly #closed = new AbortController()
  /** The session to join, until the client has had its handshake. */
  #joining: Resumable | undefined
  /** Added to each request's id, since a server answers by id and each process counts from 0. */
  #idOffset = 0

  constructor(url: URL, fetch: Fetch, earlier?: Resumable) {
    super(url, { fetch, sessionId: earlier?.id })
    this.#joining = earlier
  }

  get closed(): AbortSignal {
    return this.#closed.signal
  }

  /** A client that sees an id skips its handshake, and would not learn the server's capabilities. */
  override get sessionId() {
    return this.#joining ? undefined : super.sessionId
  }

  sessionHeaders(): Record<string, string> {
    const { sessionId, protocolVersion } = this
    return {
      ...(sessionId && { 'mcp-session-id': sessionId }),
      ...(protocolVersion && { 'mcp-protocol-version': protocolVersion }),
    }
  }

  override async send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions) {
    if (!('method' in message)) return super.send(message, options)
    if (!('id' in message)) {
      if (this.#joining) return
      const { method, params } = message
      if (method !== 'notifications/cancelled') return super.send(message, options)
      this.#streams.get(params?.requestId)?.abort()
      const requestId = this.#shifted(params?.requestId)
      return super.send({ ...message, params: { ...params, requestId } }, options)
    }

    const { id } = message
    if (this.#joining)
      return this.onmessage?.({ jsonrpc: '2.0', id, result: this.#joining.greeting })
    const request = this.#idOffset ? { ...message, id: this.#shifted(id) } : message
    const stream = new AbortController()
    const forget = () => this.#streams.delete(id)
    this.#streams.set(id, stream)
    stream.signal.addEventListener('abort', forget)
    options?.requestSignal?.addEventListener('abort', () => stream.abort())
    const onRequestStreamEnd = () => {
      if (!forget()) return
      const error = { code: -32000, message: NO_ANSWER }
      this.onmessage?.({ jsonrpc: '2.0', id: request.id, error })
    }
    await super
      .send(withMarks(request), { ...options, requestSignal: stream.signal, onRequestStreamEnd })
      .catch((error) => {
        forget()
        const answer = unknownMethodIn(error)
        if (answer?.id !== request.id || !this.protocolVersion) throw error
        this.onmessage?.(answer)
      })
  }

  #shifted<Id>(id: Id) {
    return typeof id === 'number' ? id + this.#idOffset : id
  }

  /** Call it once the client has had its handshake, and has set `onmessage`. */
  connected() {
    if (this.#joining) this.#idOffset = randomInt(2 ** 24, 2 ** 30)
    this.#joining = undefined
    const deliver = this.onmessage
    this.onmessage = (marked) => {
      const message = withoutMarks(marked)
      if (!('method' in message)) {
        if (this.#idOffset) message.id = Number(message.id) - this.#idOffset
        this.#streams.delete(message.id)
      }
      deliver?.(message)
    }
  }

  override close() {
    this.#closed.abort()
    return super.close()
  }
}

/** Since 2026-07-28 a server refuses an unknown method with 404, which the SDK takes for an outage. */
function unknownMethodIn(error: unknown) {
  if (!(error instanceof SdkHttpError) || error.status !== 404) return undefined
  const answer = tryParseJson(String(error.data.text))
  return isJSONRPCErrorResponse(answer) && answer.error.code === METHOD_NOT_FOUND
    ? answer
    : undefined
}
