import type { ServerResponse } from 'node:http'
import type { NodeReply } from '@workbench/egress'
import type { StreamMask } from './mask-messages.ts'
import type { Held } from './record.ts'

/** Hears of each part of a reply before it goes out, and may hold it back. */
export interface Watcher {
  chunk(chunk: Buffer): Held
  end(): Held
}

/**
 * Writes a reply as it arrives, at the pace of the slower side. It resolves when `outgoing` closes,
 * and rejects, leaving that open, if the body fails.
 */
export async function pipeReply(
  reply: NodeReply,
  mask: StreamMask,
  outgoing: ServerResponse,
  watcher: Watcher,
): Promise<void> {
  const { status, headers, body } = reply
  const length = Number(headers['content-length'])

  // Most replies are all here by now, and one write with a length costs the least.
  if (body.readableLength === length) {
    const whole = Buffer.concat(mask.end(body.read() ?? undefined))
    body.resume()
    await watcher.chunk(whole)
    await watcher.end()
    outgoing.writeHead(status, { ...headers, 'content-length': whole.length }).end(whole)
    return
  }

  // Masking may change the length.
  delete headers['content-length']
  outgoing.writeHead(status, headers)
  if (body.readableLength === 0) outgoing.flushHeaders()
  let holding: Held

  function write(chunk: Buffer) {
    for (const piece of mask.push(chunk)) if (!outgoing.write(piece)) body.pause()
  }
  async function hold(chunk: Buffer, held: Held) {
    body.pause()
    await held
    holding = undefined
    body.resume()
    write(chunk)
  }
  async function end() {
    // A paused stream still ends, if the held chunk was its last.
    await holding
    await watcher.end()
    for (const piece of mask.end()) outgoing.write(piece)
    outgoing.end()
  }

  return new Promise((resolve, reject) => {
    if (body.errored) return reject(body.errored)
    outgoing.on('close', resolve).on('drain', () => holding ?? body.resume())
    body.on('error', reject).on('end', () => end().catch(reject))
    body.on('data', (chunk: Buffer) => {
      const held = watcher.chunk(chunk)
      if (held) holding = hold(chunk, held).catch(reject)
      else write(chunk)
    })
  })
}
