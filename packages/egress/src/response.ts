import { Readable } from 'node:stream'
import { parseJson } from '@workbench/common'
import type { Body } from './body.ts'
import type { NodeReply, ReplyHeaders } from './reply.ts'

interface Head {
  url: string
  status: number
  statusText: string
  headers: ReplyHeaders
}

type WebStream = ReadableStream<Uint8Array<ArrayBuffer>>

const utf8 = new TextDecoder()

/**
 * A `Response` that builds its `Headers` and its web stream only when they are asked for.
 * On Node 20, they cost more than the rest of a small request.
 */
export class LazyResponse implements Response {
  readonly type = 'basic'
  readonly url: string
  readonly status: number
  readonly statusText: string
  readonly ok: boolean
  redirected = false

  readonly #head: Head
  readonly #source: Body | null
  #headers: Headers | undefined
  #stream: WebStream | undefined
  #readDirectly = false

  constructor(head: Head, source: Body | null) {
    this.url = head.url
    this.status = head.status
    this.statusText = head.statusText
    this.ok = head.status >= 200 && head.status < 300
    this.#head = head
    this.#source = source
  }

  get headers(): Headers {
    this.#headers ??= toHeaders(this.#head.headers)
    return this.#headers
  }

  get body(): WebStream | null {
    if (this.#source && !this.#stream) {
      this.#stream = toWebStream(this.#source)
      if (this.#readDirectly) this.#stream.getReader()
    }
    return this.#stream ?? null
  }

  get bodyUsed(): boolean {
    if (this.#readDirectly) return true
    // Node takes web streams here too, though its types do not say so.
    return this.#stream !== undefined && Readable.isDisturbed(this.#stream as never)
  }

  async text(): Promise<string> {
    return utf8.decode(await this.#readAll())
  }

  /** A number that a double would round comes as an `ExactNumber`. */
  async json(): Promise<unknown> {
    return parseJson(await this.text())
  }

  async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    // A copy, since the bytes may be a view on a buffer that other responses share.
    return new Uint8Array(await this.#readAll())
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.#readAll()], { type: this.headers.get('content-type') ?? '' })
  }

  async formData(): Promise<FormData> {
    return new Response(await this.#readAll(), { headers: this.headers }).formData()
  }

  clone(): Response {
    this.#assertUnread()
    const copy = new LazyResponse(this.#head, null)
    copy.redirected = this.redirected
    const branches = this.body?.tee()
    this.#stream = branches?.[0]
    copy.#stream = branches?.[1]
    return copy
  }

  /** Hands over the stream behind a raw body, if nobody has asked for that body. */
  takeWire(): NodeReply | undefined {
    const body = this.#source?.wire
    if (!body || this.#stream || this.#readDirectly) return undefined
    this.#readDirectly = true
    return { status: this.status, headers: this.#head.headers, body }
  }

  async #readAll(): Promise<Uint8Array<ArrayBuffer>> {
    this.#assertUnread()
    const content = this.#stream ?? this.#source?.chunks()
    if (!content) return new Uint8Array()
    this.#readDirectly = true
    const chunks: Uint8Array[] = []
    for await (const chunk of content) chunks.push(chunk)
    return Buffer.concat(chunks)
  }

  #assertUnread() {
    if (this.bodyUsed || this.#stream?.locked) {
      throw new TypeError('The body of this response has already been read.')
    }
  }
}

// Inherits for `instanceof` without `extends`, whose constructor does the work being avoided.
Object.setPrototypeOf(LazyResponse.prototype, Response.prototype)

function toHeaders(received: ReplyHeaders): Headers {
  const headers = new Headers()
  for (const [name, values = []] of Object.entries(received)) {
    for (const value of [values].flat()) headers.append(name, value)
  }
  return headers
}

function toWebStream(body: Body): WebStream {
  const chunks = body.chunks()
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await chunks.next()
        if (next.done) controller.close()
        else controller.enqueue(next.value as Uint8Array<ArrayBuffer>)
      },
      cancel: () => body.cancel(),
    },
    // Reading ahead would make a body that nobody reads look as if it had a reader.
    { highWaterMark: 0 },
  )
}

/** Takes a response's body. After a `raw` request, no `Headers` or web stream is built. */
export function toNodeReply(response: Response): NodeReply {
  const direct = response instanceof LazyResponse && response.takeWire()
  if (direct) return direct
  const { status, headers, body } = response
  const stream = body ? Readable.from(body, { objectMode: false }) : Readable.from([])
  return { status, headers: Object.fromEntries(headers), body: stream }
}

/** Frees the socket behind a response that will not be returned. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {})
}
