import type { ServerResponse } from 'node:http'
import type { Mask } from '@workbench/common'
import type { NodeReply } from '@workbench/egress'

/**
 * Writes a reply as it arrives, at the pace of the slower side. It resolves when `outgoing` closes,
 * and rejects, leaving that open, if the body fails.
 */
export function pipeReply(
  reply: NodeReply,
  mask: Mask,
  outgoing: ServerResponse,
  see: (chunk: Buffer) => void,
): Promise<void> {
  const { status, headers, body } = reply
  const length = Number(headers['content-length'])

  // Most replies are all here by now, and one write with a length costs the least.
  if (body.readableLength === length) {
    const whole = mask.end(body.read() ?? undefined)
    see(whole)
    body.resume()
    outgoing.writeHead(status, { ...headers, 'content-length': whole.length }).end(whole)
    return Promise.resolve()
  }

  // Masking may change the length.
  delete headers['content-length']
  outgoing.writeHead(status, headers)
  if (body.readableLength === 0) outgoing.flushHeaders()
  return new Promise((resolve, reject) => {
    if (body.errored) return reject(body.errored)
    outgoing.on('close', resolve).on('drain', () => body.resume())
    body.on('error', reject).on('end', () => outgoing.end(mask.end()))
    body.on('data', (chunk: Buffer) => {
      see(chunk)
      if (!outgoing.write(mask.push(chunk))) body.pause()
    })
  })
}
