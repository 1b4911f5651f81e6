import { isSized, isStream } from '@workbench/egress'

type Body = RequestInit['body']

/** Node sends any async iterable. The DOM's types, which the portal is checked with, do not say so. */
const streamed = (body: AsyncIterable<Uint8Array>) => body as unknown as Body

/** A request's body, where that is a form. */
export interface FormBody {
  /** False for a stream, which can be read only once. `add` leaves a field that it has alone. */
  has(name: string): Promise<boolean>
  /** The body with these fields first. */
  add(fields: [name: string, value: string][]): Promise<Body>
}

/** A body that is not in memory may be a large file, so only its start is searched. */
const SEARCHED_BYTES = 2 ** 20

interface Encoding {
  has(start: Buffer, name: string): boolean
  /** What goes before a body that begins with `start`, and how many bytes of that body are dropped. */
  prefix(start: Buffer, fields: [string, string][]): { text: string; skip: number }
}

const URLENCODED: Encoding = {
  has: (start, name) =>
    [...new Set([name, encodeURIComponent(name)])].some(
      (it) => start.toString('utf8', 0, 1024).startsWith(`${it}=`) || start.includes(`&${it}=`),
    ),
  prefix: (start, fields) => ({
    text: new URLSearchParams(fields) + (start.length > 0 ? '&' : ''),
    skip: 0,
  }),
}

const multipart = (boundary: string): Encoding => ({
  has: (start, name) => start.includes(`; name="${name}"`) || start.includes(`; name=${name}\r`),
  prefix: (start, fields) => ({
    text: fields
      .map(
        ([name, value]) =>
          `--${boundary}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`,
      )
      .join(''),
    // Text before the first boundary means nothing, but would join the value that now precedes it.
    skip: Math.max(0, start.indexOf(`--${boundary}`)),
  }),
})

function encodingOf(type: string): Encoding | undefined {
  if (/^application\/x-www-form-urlencoded/i.test(type)) return URLENCODED
  const boundary = /^multipart\/form-data.*;\s*boundary="?([^";]+)/i.exec(type)?.[1]
  return boundary ? multipart(boundary) : undefined
}

function bytesOf(body: Body): Buffer {
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength)
  return body instanceof ArrayBuffer ? Buffer.from(body) : Buffer.from(String(body ?? ''))
}

/** The first chunks of `source` as one, and the chunks that follow them. */
async function split(source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  const rest = (async function* () {
    yield* source
  })()
  const chunks: Uint8Array[] = []
  for (let size = 0; size < SEARCHED_BYTES; ) {
    const { done, value } = await rest.next()
    if (done) break
    chunks.push(Buffer.from(value))
    size += value.length
  }
  return { start: Buffer.concat(chunks), rest }
}

function encodedForm(body: Body, headers: Headers, encoding: Encoding): FormBody {
  function withFields(start: Buffer, fields: [string, string][]) {
    const missing = fields.filter(([name]) => !encoding.has(start, name))
    if (missing.length === 0) return start
    const { text, skip } = encoding.prefix(start, missing)
    return Buffer.concat([Buffer.from(text), start.subarray(skip)])
  }
  async function* joined(start: Buffer, rest: AsyncIterable<Uint8Array>) {
    yield start
    yield* rest
  }
  async function readStart() {
    if (!isSized(body)) return bytesOf(body)
    const { start, rest } = await split(body.stream())
    await rest.return()
    return start
  }
  let reading: Promise<Buffer> | undefined
  const startOf = () => (reading ??= readStart())

  return {
    has: async (name) => !isStream(body) && encoding.has(await startOf(), name),
    async add(fields) {
      if (isStream(body)) {
        const { start, rest } = await split(body)
        const longer = withFields(start, fields)
        const length = headers.get('content-length')
        if (length)
          headers.set('content-length', `${Number(length) + longer.length - start.length}`)
        return streamed(joined(longer, rest))
      }
      headers.delete('content-length')
      const first = await startOf()
      const head = withFields(first, fields)
      if (!isSized(body)) return head as Buffer<ArrayBuffer>
      const stream = async function* () {
        const { start, rest } = await split(body.stream())
        yield* joined(withFields(start, fields), rest)
      }
      const size = body.size + head.length - first.length
      const sized = { size, type: body.type, stream, [Symbol.asyncIterator]: stream }
      return streamed(sized)
    },
  }
}

/** Nothing for any other body, such as JSON. `add` keeps a length in `headers` true. */
export function formBodyOf(body: Body, headers: Headers): FormBody | undefined {
  if (body instanceof URLSearchParams) {
    return {
      has: async (name) => body.has(name),
      add: async (fields) => new URLSearchParams([...fields, ...body]),
    }
  }
  if (body instanceof FormData) {
    return {
      has: async (name) => body.has(name),
      async add(fields) {
        const copy = new FormData()
        for (const [name, value] of [...fields, ...body]) copy.append(name, value)
        return copy
      },
    }
  }
  const encoding = encodingOf(headers.get('content-type') ?? ((isSized(body) && body.type) || ''))
  return encoding && encodedForm(body, headers, encoding)
}
