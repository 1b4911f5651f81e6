import { Transform } from 'node:stream'
import { createMask, spellings } from '@workbench/common'
import type { NodeReply } from '@workbench/egress'
import type { TiedSecret } from '../placeholders.ts'

type ReplyHeaders = NodeReply['headers']

/** Keeps the secrets that a host repeats from reaching the sandbox. */
export interface EchoMask {
  text(text: string): string
  headers(headers: ReplyHeaders): ReplyHeaders
  /** It keeps the body's length. */
  body(): Transform
}

export function createEchoMask(secrets: TiedSecret[]): EchoMask {
  const values = secrets.flatMap(({ value }) => {
    const bare = value.replace(/^(Bearer|Basic|token) /, '')
    return [bare, bare.toLowerCase(), bare.toUpperCase()]
  })
  const margin = 2 * Math.max(...[...values, ...spellings(values)].map((form) => form.length))
  const mask = createMask(values)

  /** A redirect or a link to the next page may repeat a key, and still works with its placeholder. */
  function text(given: string): string {
    let result = given
    for (const { value, placeholder } of secrets) {
      if (value.length < 8) continue
      result = result
        .replaceAll(value, placeholder)
        .replaceAll(encodeURIComponent(value), placeholder)
    }
    return mask.text(result)
  }

  return {
    text,

    headers: (headers) =>
      Object.fromEntries(
        Object.entries(headers)
          .filter(([name]) => mask.text(name) === name)
          .map(([name, value = '']) => [
            name,
            Array.isArray(value) ? value.map(text) : text(value),
          ]),
      ),

    // The mask holds back an end that could begin a secret. A command that saw how much was held
    // could guess a secret letter by letter, so the same margin is held whatever it contains. Whole
    // lines go at once, for streams of events.
    body() {
      const stream = createMask(values, { keepLength: true })
      let held: Buffer = Buffer.alloc(0)
      let unsent = 0
      return new Transform({
        transform(chunk: Buffer, _encoding, done) {
          held = Buffer.concat([held, stream.push(chunk)])
          unsent += chunk.length
          const ready = held.subarray(0, Math.max(unsent - margin, held.lastIndexOf('\n') + 1))
          held = held.subarray(ready.length)
          unsent -= ready.length
          done(null, ready.length > 0 ? ready : undefined)
        },
        flush: (done) => done(null, Buffer.concat([held, stream.end()])),
      })
    },
  }
}
