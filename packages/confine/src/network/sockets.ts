import type { Duplex } from 'node:stream'

const TLS_HANDSHAKE = 0x16
const RECORD_HEADER_BYTES = 5

/** Passes bytes both ways. Either side may end its half and still read the other's. */
export function splice(a: Duplex, b: Duplex): void {
  for (const [from, to] of [
    [a, b],
    [b, a],
  ] as const) {
    from.allowHalfOpen = true
    from.pipe(to)
    from.once('close', () => (from.readableEnded && from.writableFinished) || to.destroy())
    if (from.destroyed) to.destroy()
  }
}

/** The first `length` bytes, which stay in the socket to be read again. Fewer if it ends first. */
function peek(socket: Duplex, length: number): Promise<Buffer> {
  return new Promise((resolve) => {
    function check() {
      const bytes: Buffer | null = socket.read(length)
      if (!bytes && !socket.destroyed && !socket.readableEnded) return
      socket.off('readable', check).off('end', check).off('close', check)
      if (bytes) socket.unshift(bytes)
      resolve(bytes ?? Buffer.alloc(0))
    }
    socket.on('readable', check).on('end', check).on('close', check)
  })
}

/** Whether a client opens with TLS. It waits for the client to speak. */
export async function protocolOf(socket: Duplex): Promise<'tls' | 'plain' | undefined> {
  const [first] = await peek(socket, 1)
  if (first === undefined) return undefined
  return first === TLS_HANDSHAKE ? 'tls' : 'plain'
}

/**
 * The server name in a TLS ClientHello (RFC 8446, section 4.1.2), if it has one. It throws if the
 * first record does not hold the whole message.
 */
export async function serverNameOf(socket: Duplex): Promise<string | undefined> {
  const length = (await peek(socket, RECORD_HEADER_BYTES)).readUInt16BE(3)
  const hello = await peek(socket, RECORD_HEADER_BYTES + length)
  // Past the message's type and length, the version and the random bytes.
  let at = RECORD_HEADER_BYTES + 38
  // Past the session, the cipher suites and the compression methods, each led by its length.
  for (const size of [1, 2, 1]) at += size + hello.readUIntBE(at, size)
  const end = at + 2 + hello.readUInt16BE(at)
  if (end > hello.length) throw new RangeError('The TLS handshake is split over several records.')
  for (at += 2; at < end; at += 4 + hello.readUInt16BE(at + 2)) {
    if (hello.readUInt16BE(at) === 0)
      return hello.toString('latin1', at + 9, at + 9 + hello.readUInt16BE(at + 7))
  }
  return undefined
}
