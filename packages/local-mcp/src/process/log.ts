import type { Readable } from 'node:stream'
import { createMask } from '@workbench/common'
import { plainText } from '@workbench/confine'

/** More is kept than is shown, so that a secret which the cut has halved is never shown. */
const KEPT_LENGTH = 64 * 1024
const SHOWN_LENGTH = 8 * 1024

/** The end of what a process has written to standard error, with workbench's own notes among it. */
export class Log {
  readonly #secrets: string[]
  #text = ''

  constructor(secrets: string[]) {
    this.#secrets = secrets
  }

  /** Reads one chunk for each turn of the event loop, so that a flood holds up no other call. */
  follow(stream: Readable) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      this.#write(text)
      stream.pause()
      setImmediate(() => stream.resume())
    })
  }

  #write(text: string) {
    this.#text += text
    if (this.#text.length > 2 * KEPT_LENGTH) this.#text = this.#text.slice(-KEPT_LENGTH)
  }

  note(line: string) {
    this.#write(`${this.#text && !this.#text.endsWith('\n') ? '\n' : ''}${line}\n`)
  }

  /** Masked, and with nothing in it that a terminal would obey. */
  end(length = SHOWN_LENGTH): string {
    const masked = createMask(this.#secrets).text(plainText(this.#text.slice(-KEPT_LENGTH)))
    return masked.length > length ? `…${masked.trimEnd().slice(-length)}` : masked.trim()
  }
}
