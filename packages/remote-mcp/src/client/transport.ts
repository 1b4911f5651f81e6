import {
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { withMarks, withoutMarks } from '@workbench/mcp-client/sdk'

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1]

/**
 * Ends a request when its stream ends, and closes the stream when the request is cancelled. The
 * SDK's own transport would leave the other one waiting.
 */
export class Transport extends StreamableHTTPClientTransport {
  readonly #streams = new Map<unknown, AbortController>()

  override async send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions) {
    if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
      this.#streams.get(message.params?.requestId)?.abort()
    }
    if (!isJSONRPCRequest(message)) return super.send(message, options)

    const { id } = message
    const stream = new AbortController()
    const forget = () => this.#streams.delete(id)
    this.#streams.set(id, stream)
    stream.signal.addEventListener('abort', forget)
    options?.requestSignal?.addEventListener('abort', () => stream.abort())
    const onRequestStreamEnd = () => {
      if (!forget()) return
      const error = { code: -32000, message: 'It ended its reply without an answer.' }
      this.onmessage?.({ jsonrpc: '2.0', id, error })
    }
    await super
      .send(withMarks(message), { ...options, requestSignal: stream.signal, onRequestStreamEnd })
      .catch((error) => {
        forget()
        throw error
      })
  }

  /** Call it once the client has set `onmessage`. */
  watchAnswers() {
    const deliver = this.onmessage
    this.onmessage = (message) => {
      if (!('method' in message)) this.#streams.delete(message.id)
      deliver?.(withoutMarks(message))
    }
  }
}
