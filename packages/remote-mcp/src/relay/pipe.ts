import type { ServerResponse } from 'node:http'
import type { NodeReply } from '@workbench/egress'
import type { Answer } from './answers.ts'
import type { ReplyFilter } from './reply-filter.ts'

/** A promise if the reply must wait for a record to be committed. */
export type Held = Promise<unknown> | undefined

/** Is told of each answer, and of the reply's end, before they go out. It may delay them. */
export interface Watcher {
  answered(answers: Answer[]): Held
  end(): Held
}

/**
 * Writes a reply as it arrives, at the pace of the slower side. It resolves when `outgoing` closes,
 * and rejects, leaving that open, if the body fails.
 */
export async function pipeReply(
  reply: NodeReply,
  filter: ReplyFilter,
  outgoing: ServerResponse,
  watcher: Watcher,
): Promise<void> {
  const { status, headers, body } = reply
  const length = Number(headers['content-length'])

  // Most replies are all here by now, and one write with a length costs the least.
  if (body.readableLength === length) {
    const { bytes, answers } = filter.end(body.read() ?? undefined)
    const whole = Buffer.concat(bytes)
    body.resume()
    const held = [watcher.answered(answers), watcher.end()]
    if (held.some(Boolean)) await Promise.all(held)
    headers['content-length'] = String(whole.length)
    outgoing.writeHead(status, headers).end(whole)
    return
  }

  // Masking may change the length.
  delete headers['content-length']
  outgoing.writeHead(status, headers)
  if (body.readableLength === 0) outgoing.flushHeaders()
  let holding: Held

  function write(bytes: Buffer[]) {
    for (const piece of bytes) if (!outgoing.write(piece)) body.pause()
  }
  async function hold(bytes: Buffer[], held: Held) {
    body.pause()
    await held
    holding = undefined
    body.resume()
    write(bytes)
  }
  async function end() {
    // A paused stream still ends, if the held chunk was its last.
    await holding
    const { bytes, answers } = filter.end()
    await watcher.answered(answers)
    await watcher.end()
    write(bytes)
    outgoing.end()
  }

  return new Promise((resolve, reject) => {
    if (body.errored) return reject(body.errored)
    outgoing.on('close', resolve).on('drain', () => holding ?? body.resume())
    body.on('error', reject).on('end', () => end().catch(reject))
    body.on('data', (chunk: Buffer) => {
      try {
        const { bytes, answers } = filter.push(chunk)
        const held = watcher.answered(answers)
        if (held) holding = hold(bytes, held).catch(reject)
        else write(bytes)
      } catch (error) {
        body.destroy()
        reject(error)
      }
    })
  })
}
