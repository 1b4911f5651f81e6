import type { ServerResponse } from 'node:http'
import { stringifyJson } from '@workbench/common'
import type { Fields } from '@workbench/gateway'

/** Clients and proxies give up on a response whose headers do not come. */
export const SILENT_MS = 10_000
const KEEP_ALIVE_MS = 15_000
/** A client that falls this far behind a stream has stopped reading. */
const MAX_UNREAD_BYTES = 16 * 2 ** 20
const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
}

const eventOf = (message: Fields) => `event: message\ndata: ${stringifyJson(message)}\n\n`

/** The response to one HTTP request. It is plain JSON unless something must be sent ahead of it. */
export class Reply {
  readonly outgoing: ServerResponse
  readonly #answers: Fields[] = []
  readonly #batchSize: number | undefined
  #isStream = false

  /** `batchSize` is how many requests a batch holds. */
  constructor(outgoing: ServerResponse, batchSize?: number) {
    this.outgoing = outgoing
    this.#batchSize = batchSize
  }

  get #isOver() {
    return this.outgoing.writableEnded || this.outgoing.destroyed
  }

  stream(): void {
    if (this.#isStream || this.#isOver) return
    this.#isStream = true
    const { outgoing } = this
    outgoing.writeHead(200, STREAM_HEADERS).flushHeaders()
    const timer = setInterval(
      () => this.#isOver || outgoing.write(': keepalive\n\n'),
      KEEP_ALIVE_MS,
    )
    outgoing.on('close', () => clearInterval(timer))
  }

  /** Sends a notification, or a request to the client. */
  send(message: { method: string; params?: unknown; id?: string }): void {
    this.stream()
    if (this.#isOver) return
    if (this.outgoing.writableLength > MAX_UNREAD_BYTES) this.outgoing.destroy()
    else this.outgoing.write(eventOf({ jsonrpc: '2.0', ...message }))
  }

  /** The last answer ends the response. `status` counts only for a lone answer in plain JSON. */
  answer(response: Fields, status = 200): void {
    if (this.#isOver) return
    const { outgoing } = this
    const answers = this.#answers
    if (answers.push(response) < (this.#batchSize ?? 1)) return
    if (this.#isStream) return void outgoing.end(answers.map(eventOf).join(''))
    if (!this.#batchSize) outgoing.statusCode = status
    outgoing.setHeader('content-type', 'application/json')
    outgoing.end(stringifyJson(this.#batchSize ? answers : response))
  }
}
