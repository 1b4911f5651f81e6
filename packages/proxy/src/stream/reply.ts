import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { CodedError, createMask, MASKED_WARNING, type Mask } from '@workbench/common'
import { decodeReply, type NodeReply } from '@workbench/egress'
import type { Slice } from './range.ts'
import { withSecretFields } from './secret-fields.ts'

const MASKED_HEADER = 'x-workbench-masked'
/** A body up to this size is masked before the headers go, so that they can say so. */
const BUFFERED_BYTES = 1024 * 1024
const NOTHING = Buffer.alloc(0)

const OWN_HEADERS = {
  // A provider's HTML or SVG must not run as a page on this origin.
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'; sandbox",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store, no-transform',
  // Otherwise nginx, in front of workbench, would hold a stream back.
  'x-accel-buffering': 'no',
}

/** Writes a reply with its secrets masked, at the pace of the slower side. */
export async function sendReply(
  outgoing: ServerResponse,
  reply: NodeReply & { slice?: Slice },
  { host, secrets, fields = [] }: { host: string; secrets: string[]; fields?: string[] },
): Promise<void> {
  const { status, headers, body } = isBodiless(outgoing, reply) ? reply : readable(reply, host)
  // So that Content-Length, byte ranges and Git's framing stay true.
  const mask = withSecretFields(createMask(secrets, { keepLength: true }), fieldsIn(reply, fields))

  const { 'content-length': length, ...others } = headers
  const head: OutgoingHttpHeaders = {}
  for (const [name, values] of Object.entries(others)) {
    if (values !== undefined) head[name] = [values].flat().map(mask.text)
  }
  // Node spoils a file name outside ASCII if the length comes before it, or with `flushHeaders`.
  if (length) head['content-length'] = String(length)
  const warning = () => (mask.count() > 0 ? { [MASKED_HEADER]: MASKED_WARNING } : {})
  const isBuffered = secrets.length + fields.length > 0 && Number(length) <= BUFFERED_BYTES
  const held = isBuffered ? await buffer(masked(body, mask, reply.slice)) : undefined
  outgoing.writeHead(status, { ...head, ...OWN_HEADERS, ...warning() }).write(held ?? NOTHING)
  if (held) return void outgoing.end()

  async function* withTrailer(chunks: AsyncIterable<Buffer>) {
    yield* masked(chunks, mask, reply.slice)
    outgoing.addTrailers(warning())
  }
  await pipeline(body, withTrailer, outgoing)
}

/** The secret fields that a reply could hold. A file that is served as text stays as it is. */
function fieldsIn({ status, headers, body }: NodeReply, fields: string[]): string[] {
  if (!/^application\/json/i.test(String(headers['content-type']))) return []
  if (status !== 206 || fields.length === 0) return fields
  body.destroy()
  const message = 'A part of this reply cannot be checked for credentials. Ask without Range.'
  throw new CodedError('INVALID_REQUEST', message)
}

function isBodiless({ req }: ServerResponse, { status, headers }: NodeReply): boolean {
  if (req.method === 'HEAD' || [204, 205, 304].includes(status)) return true
  return headers['content-length'] === '0'
}

/** Some providers compress a reply although they were asked not to. */
function readable(reply: NodeReply, host: string): NodeReply {
  const decoded = decodeReply(reply, host)
  if (/^(identity)?$/i.test(String(decoded.headers['content-encoding'] ?? ''))) return decoded
  throw new CodedError(
    'UPSTREAM_ERROR',
    "The provider's reply is not plain, gzip or deflate, so it cannot be checked for the credential.",
  )
}

async function* masked(chunks: AsyncIterable<Buffer>, mask: Mask, slice?: Slice) {
  const { start, end } = slice ?? { start: 0, end: Infinity }
  let passed = 0
  function inSlice(bytes: Buffer) {
    const at = passed
    passed += bytes.length
    return bytes.subarray(Math.max(0, start - at), Math.max(0, end - at))
  }
  for await (const chunk of chunks) yield inSlice(mask.push(chunk))
  yield inSlice(mask.end())
}
