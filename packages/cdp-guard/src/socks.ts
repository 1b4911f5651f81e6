import type { Endpoint } from './addresses.ts'

// The part of SOCKS5 (RFC 1928) that Chromium speaks: no authentication, and CONNECT to a host
// given as text, which is how it sends IP addresses too.

const VERSION = 5
const NO_AUTHENTICATION = 0
const CONNECT = 1
const HOST_AS_TEXT = 3

export const GREETING_REPLY = Buffer.from([VERSION, NO_AUTHENTICATION])
export const CONNECTED_REPLY = reply(0)
export const REFUSED_REPLY = reply(2)

export type Handshake =
  | { stage: 'invalid' | 'awaiting-greeting' | 'awaiting-request' }
  | { stage: 'complete'; endpoint: Endpoint; rest: Buffer }

/** Reads everything that a client has sent so far. */
export function parseHandshake(bytes: Buffer): Handshake {
  const [version = VERSION, methodCount] = bytes
  if (version !== VERSION) return { stage: 'invalid' }
  if (methodCount === undefined || bytes.length < 2 + methodCount) {
    return { stage: 'awaiting-greeting' }
  }
  const methods = bytes.subarray(2, 2 + methodCount)
  if (!methods.includes(NO_AUTHENTICATION)) return { stage: 'invalid' }
  return parseRequest(bytes.subarray(2 + methodCount))
}

function parseRequest(bytes: Buffer): Handshake {
  const header = [VERSION, CONNECT, 0, HOST_AS_TEXT]
  const headerSoFar = bytes.subarray(0, header.length)
  if (headerSoFar.some((byte, index) => byte !== header[index])) return { stage: 'invalid' }

  const hostStart = header.length + 1
  const hostEnd = hostStart + (bytes[header.length] ?? 0)
  if (bytes.length < hostEnd + 2) return { stage: 'awaiting-request' }

  const host = bytes.toString('latin1', hostStart, hostEnd)
  const port = bytes.readUInt16BE(hostEnd)
  return { stage: 'complete', endpoint: { host, port }, rest: bytes.subarray(hostEnd + 2) }
}

/** The bound address that follows the status is left as 0.0.0.0:0. */
function reply(status: number): Buffer {
  return Buffer.from([VERSION, status, 0, 1, 0, 0, 0, 0, 0, 0])
}
