import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  INVALID_REQUEST,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PARSE_ERROR,
  parseJSONRPCMessage,
} from '@modelcontextprotocol/client'
import {
  type Fetch,
  isRecord,
  markNumbers,
  unmarkNumbers,
  withMarkedNumbers,
} from '@workbench/common'
import { createEgress, type OutboundProxy } from '@workbench/egress'
import { connect } from './connection.ts'
import { explain, type RpcError } from './failures.ts'
import { linesOf } from './lines.ts'

export interface BridgeOptions {
  /** A workbench's `/mcp`, `/mcp?expose=…` or `/mcp/<name>`. */
  url: URL
  key: string
  input: Readable
  /** Gets JSON-RPC messages, one a line, and nothing else. */
  output: Writable
  /** Hears of each failure, since not every client shows the error that it is sent. */
  warn?(message: string): void
  proxy?: OutboundProxy
  fetch?: Fetch
  /** How long calls in progress may go on once `input` has ended. */
  graceMs?: number
}

/**
 * The global `fetch` would decode Brotli, which is unsafe on Node 20. With `raw`, a stream may also
 * be long and stay silent.
 */
function rawFetch(proxy?: OutboundProxy): Fetch {
  const { trusted } = createEgress({ proxy })
  return (url, init) => trusted(url, { ...init, raw: true })
}

/**
 * Carries messages both ways until `input` ends or `output` breaks. They pass unchanged, so the client
 * and the server settle the protocol version between them. The bridge adds only HTTP's headers.
 */
export async function bridgeStdio(options: BridgeOptions): Promise<void> {
  const { url, key, input, output, warn, graceMs = 10_000 } = options
  const fetch = withMarkedNumbers(options.fetch ?? rawFetch(options.proxy))
  const write = (message: unknown) => output.write(`${unmarkNumbers(JSON.stringify(message))}\n`)
  const server = await connect({ url, key, fetch, onMessage: write })
  const calls = new Map<unknown, AbortController>()
  const unfinished = new Set<Promise<unknown>>()

  /** Without an id there is no request to answer. */
  function fail(id: unknown, error: RpcError) {
    warn?.(error.message)
    if (id !== undefined) write({ jsonrpc: '2.0', id, error })
  }

  async function call(request: JSONRPCRequest) {
    const controller = new AbortController()
    calls.set(request.id, controller)
    try {
      write(await server.request(request, controller.signal))
    } catch (error) {
      if (calls.has(request.id)) fail(request.id, explain(error, url))
    } finally {
      calls.delete(request.id)
    }
  }

  async function forward(message: JSONRPCMessage) {
    if (isJSONRPCRequest(message)) return call(message)
    if ('method' in message && message.method === 'notifications/cancelled') {
      const id = message.params?.requestId
      calls.get(id)?.abort()
      calls.delete(id)
      // With no session, the abort above has already cancelled the call. Passing the notification on
      // could cancel the call of another client that uses the same key and the same id.
      if (!server.hasSession()) return
    }
    await server.send(message).catch((error) => fail(undefined, explain(error, url)))
  }

  function receive(line: string) {
    let value: unknown
    try {
      value = JSON.parse(markNumbers(line))
      const done = forward(parseJSONRPCMessage(value)).finally(() => unfinished.delete(done))
      unfinished.add(done)
    } catch {
      const code = value === undefined ? PARSE_ERROR : INVALID_REQUEST
      const id = (isRecord(value) ? value.id : null) ?? null
      fail(id, { code, message: 'Each line must be one JSON-RPC 2.0 message.' })
    }
  }

  async function carry() {
    for await (const line of linesOf(input)) if (line.trim()) receive(line.trim())
    const finished = Promise.all(unfinished).then(server.endSession)
    await Promise.race([finished, sleep(graceMs, undefined, { ref: false })])
  }

  await Promise.race([carry(), new Promise((resolve) => output.on('error', resolve))])
  for (const controller of calls.values()) controller.abort(new Error("the client's input ended"))
  await server.close()
  await Promise.all(unfinished)
}
