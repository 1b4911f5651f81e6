import { PassThrough, pipeline, Transform } from 'node:stream'
import { CodedError } from '@workbench/common'
import { decodeReply, type NodeReply } from '@workbench/egress'

/** A stream has no size limit, so past `FREE_BYTES` it may only grow by `MAX_RATIO`. */
const FREE_BYTES = 32 * 2 ** 20
const MAX_RATIO = 100
/** Any other name is a server's mislabelling of plain bytes, such as `utf-8`. */
const COMPRESSION = /\b(br|zstd|compress|dc[bz]|gzip|deflate)\b/i

/** A raw reply with its compression undone, since secrets cannot be found in a compressed one. */
export function decoded(server: string, reply: NodeReply): NodeReply {
  const coding = reply.headers['content-encoding']
  if (coding === undefined || !COMPRESSION.test(String(coding))) return reply

  const wire = new PassThrough()
  const plain = decodeReply({ ...reply, body: wire }, server)
  if (plain.body === wire) {
    reply.body.destroy()
    throw new CodedError(
      'UPSTREAM_ERROR',
      `${server} compressed its reply in a way that was not asked for, so it cannot be checked for credentials. Have it answer in gzip, or uncompressed.`,
    )
  }

  let room = FREE_BYTES
  const body = new Transform({
    transform(chunk: Buffer, _, done) {
      room -= chunk.length
      done(room < 0 ? bomb(server) : null, chunk)
    },
  })
  // Errors surface in `body`, where a reader finds them.
  pipeline(reply.body, wire, () => {})
  pipeline(plain.body, body, () => {})
  wire.on('error', () => {})
  reply.body.on('data', (chunk: Buffer) => {
    room += chunk.length * MAX_RATIO
  })
  body.on('error', () => {}).on('close', () => reply.body.destroy())
  return { status: plain.status, headers: plain.headers, body }
}

const bomb = (server: string) =>
  new CodedError(
    'RESPONSE_TOO_LARGE',
    `The reply of ${server} unpacks to over 32 MiB, and to over ${MAX_RATIO} times its size. Ask for less.`,
  )
