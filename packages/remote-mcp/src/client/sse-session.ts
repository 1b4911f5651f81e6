// The HTTP+SSE transport of 2024-11-05: one stream brings every message, and its first event names
// the address to which the client posts its own.
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import {
  type JSONRPCMessage,
  SdkErrorCode,
  SdkHttpError,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { CodedError, codeOf, stringifyJson, within } from '@workbench/common'
import type { Part, Reading } from '@workbench/mcp-client'
import { withoutMarks } from '@workbench/mcp-client/sdk'
import { sameServer } from '../redirects.ts'
import { findAnswers } from '../relay/answers.ts'
import { messageBytes, openEventStream, parseMessage } from './event-stream.ts'
import { CALL_HEADER, type Opened, type Wire } from './wire.ts'

const ENDPOINT_WAIT_MS = 10_000

export async function openSseSession(wire: Wire, timeoutMs: number): Promise<Opened> {
  const transport = new SseTransport(wire)
  const client = await wire.host.connect(transport, 'legacy', timeoutMs).catch((error) => {
    throw transport.dropped ?? error
  })
  return { client, isStateful: true, dropped: () => transport.dropped }
}

/** The SDK's own would reconnect in silence to a new session, and round long numbers. */
class SseTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  dropped: Error | undefined
  readonly #wire: Wire
  readonly #closed = new AbortController()
  /** The filters of the lists that are on their way, by their requests' ids. */
  readonly #lists = new Map<unknown, NonNullable<Reading['list']>>()
  #endpoint = ''

  constructor(wire: Wire) {
    this.#wire = wire
  }

  async start() {
    const { name } = this.#wire
    await within(ENDPOINT_WAIT_MS, this.#open()).catch((error) => {
      if (error.name !== 'TimeoutError') throw error
      throw new CodedError('TIMEOUT', `${name} did not open its event stream in time. Try again.`)
    })
  }

  async #open() {
    const { status, url, events } = await openEventStream(this.#wire, {}, this.#closed.signal)
    if (!events) throw httpError(status, 'It opened no event stream.')
    await new Promise<void>((opened, failed) => {
      const open = (location: string) => {
        this.#endpoint = endpointAt(this.#wire.name, url, location)
        opened()
      }
      this.#read(events, open)
        .catch((error) => error)
        .then((cause) => {
          if (!this.#closed.signal.aborted) this.dropped = streamEnded(this.#wire.name, cause)
          failed(this.dropped)
          return this.close()
        })
    })
  }

  async #read(events: AsyncIterable<Part>, open: (location: string) => void) {
    for await (const part of events) {
      if (typeof part === 'string') continue
      if (part.event === 'endpoint') open(part.data.trim())
      let bytes = messageBytes(part)
      if (bytes && this.#lists.size > 0) bytes = await this.#withoutTools(bytes, part.data)
      const message = bytes && parseMessage(bytes)
      if (!message) continue
      this.onmessage?.(withoutMarks(message))
      // The SDK handles a notification a tick later than an answer, which would overtake it.
      if ('method' in message) await new Promise(setImmediate)
    }
  }

  async #withoutTools(bytes: Buffer, text: string): Promise<Buffer | undefined> {
    const [{ id } = { id: undefined }] = findAnswers()(text)
    const list = this.#lists.get(id)
    if (!list) return bytes
    this.#lists.delete(id)
    // A filter that fails has already ended its request.
    return buffer(list.filter(Readable.from([bytes]), false)).catch(() => undefined)
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions) {
    const list = this.#wire.readings.get(options?.headers?.[CALL_HEADER])?.list
    if (list && 'id' in message) this.#lists.set(message.id, list)
    const response = await this.#wire.send({
      url: this.#endpoint,
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: stringifyJson(message),
      signal: this.#closed.signal,
    })
    const said = await response.text()
    if (!response.ok) throw httpError(response.status, said)
  }

  async close() {
    if (this.#closed.signal.aborted) return
    this.#closed.abort()
    this.onclose?.()
  }
}

/** Every message takes the credentials there, so it must be on the server's own origin. */
function endpointAt(name: string, streamUrl: string, location: string): string {
  const endpoint = sameServer(new URL(streamUrl), location)
  if (endpoint) return endpoint.href
  const host = URL.parse(location)?.host
  throw new CodedError(
    'HOST_NOT_ALLOWED',
    `${name} asks for its messages at another origin, where its credentials may not go. If that is the same server, write its URL with that host.`,
    { details: { host, reason: 'undeclared' } },
  )
}

const httpError = (status: number, text: string) =>
  new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, `HTTP ${status}. ${text}`, {
    status,
    text,
  })

function streamEnded(name: string, cause: unknown): Error {
  if (codeOf(cause) === 'RESPONSE_TOO_LARGE' || codeOf(cause) === 'HOST_NOT_ALLOWED') {
    return cause as Error
  }
  return new CodedError(
    'UPSTREAM_UNREACHABLE',
    `${name} closed its event stream before it answered, so the call may or may not have run. The next call opens a new session.`,
  )
}
