import {
  isInitializedNotification,
  isJSONRPCResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
  type RequestId,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { type Fetch, randomId } from '@workbench/common'
import { statusOf } from './failures.ts'
import { createParamHeaders } from './param-headers.ts'

interface Options {
  url: URL
  key: string
  fetch?: Fetch
  /** Gets the server's own requests and notifications. */
  onMessage(message: JSONRPCMessage): void
}

/** The HTTP side: what a client would do for itself if it spoke Streamable HTTP. */
export async function connect({ url, key, fetch, onMessage }: Options) {
  const requestInit = { headers: { authorization: `Bearer ${key}` } }
  const transport = new StreamableHTTPClientTransport(url, { requestInit, fetch })
  const paramHeaders = createParamHeaders()
  const waiting = new Map<RequestId | undefined, (response: JSONRPCResponse) => void>()
  let initializeRequest: JSONRPCRequest | undefined
  /** The handshake settles the version and the session, so every other message waits for it. */
  let handshake: Promise<unknown> = Promise.resolve()

  transport.onmessage = (message) =>
    isJSONRPCResponse(message) ? waiting.get(message.id)?.(message) : onMessage(message)
  await transport.start()

  function exchange(request: JSONRPCRequest, signal?: AbortSignal) {
    return new Promise<JSONRPCResponse>((resolve, reject) => {
      signal?.throwIfAborted()
      signal?.addEventListener('abort', () => reject(signal.reason))
      waiting.set(request.id, resolve)
      const options = {
        headers: paramHeaders.for(request),
        requestSignal: signal,
        onRequestStreamEnd: () => reject(new Error('the stream ended')),
      }
      transport.send(request, options).catch(reject)
    }).finally(() => waiting.delete(request.id))
  }

  function asHandshake<T>(step: () => Promise<T>): Promise<T> {
    const done = handshake.then(step)
    handshake = done.catch(() => {})
    return done
  }

  async function initialize(request: JSONRPCRequest, signal?: AbortSignal) {
    initializeRequest = request
    const response = await exchange(request, signal)
    const version = 'result' in response && response.result.protocolVersion
    if (typeof version === 'string') transport.setProtocolVersion(version)
    return response
  }

  /** A remote server may forget a session, and a stdio client would never open another. */
  async function replaceSession(lost: string, signal: AbortSignal) {
    if (!initializeRequest || transport.sessionId !== lost) return
    await initialize({ ...initializeRequest, id: randomId('bridge') }, signal)
    await transport.send({ jsonrpc: '2.0', method: 'notifications/initialized' })
  }

  return {
    hasSession: () => transport.sessionId !== undefined,

    async request(request: JSONRPCRequest, signal: AbortSignal): Promise<JSONRPCResponse> {
      if (request.method === 'initialize') return asHandshake(() => initialize(request, signal))
      await handshake
      const { sessionId } = transport
      const response = await exchange(request, signal).catch(async (error) => {
        if (!sessionId || statusOf(error) !== 404) throw error
        await asHandshake(() => replaceSession(sessionId, signal))
        return exchange(request, signal)
      })
      paramHeaders.learn(request, response)
      return response
    },

    /** Sends a notification, or the answer to a request of the server's. */
    send(message: JSONRPCMessage): Promise<void> {
      const post = () => transport.send(message)
      return isInitializedNotification(message) ? asHandshake(post) : handshake.then(post)
    },

    // A session that cannot be ended expires.
    endSession: () => transport.terminateSession().catch(() => {}),
    close: () => transport.close(),
  }
}
