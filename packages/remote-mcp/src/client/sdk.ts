import {
  Client,
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import {
  type Fetch,
  hasExactNumber,
  markNumbers,
  reviveNumbers,
  stringifyJson,
  withMarkedNumbers,
} from '@workbench/common'

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1]

const CONNECT_TIMEOUT_MS = 30_000

/**
 * Ends a request when its stream ends, and closes the stream when the request is cancelled. The
 * SDK's own transport would leave the other one waiting.
 */
class Transport extends StreamableHTTPClientTransport {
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

const withMarks = (message: JSONRPCMessage): JSONRPCMessage =>
  hasExactNumber(message) ? JSON.parse(markNumbers(stringifyJson(message))) : message

/** A tool's data keeps its digits. The SDK wants plain numbers in all other fields. */
function withoutMarks(message: JSONRPCMessage): JSONRPCMessage {
  const result: Record<string, unknown> = 'result' in message ? message.result : {}
  if ('structuredContent' in result)
    result.structuredContent = reviveNumbers(result.structuredContent)
  return reviveNumbers(message, Number) as JSONRPCMessage
}

export interface Connection {
  client: Client
  /** Tells a server that keeps sessions that this one is over. */
  endSession(): Promise<void>
}

export interface ClientInfo {
  name: string
  version: string
}

/** Speaks 2026-07-28 where `server/discover` offers it, and otherwise sends `initialize`. */
export async function connect(url: string, fetch: Fetch, info: ClientInfo): Promise<Connection> {
  async function open(mode: 'auto' | 'legacy') {
    const client = new Client(info, { versionNegotiation: { mode } })
    const transport = new Transport(new URL(url), { fetch: withMarkedNumbers(fetch) })
    try {
      await client.connect(transport, { timeout: CONNECT_TIMEOUT_MS })
    } catch (error) {
      await transport.close()
      throw error
    }
    transport.watchAnswers()
    return { client, endSession: () => transport.terminateSession() }
  }

  return open('auto').catch((error) => {
    // The SDK takes these for an outage or a refusal, but old servers answer unknown methods so.
    const status = error instanceof SdkHttpError ? error.status : 0
    if (status === 403 || status >= 500) return open('legacy')
    throw error
  })
}
