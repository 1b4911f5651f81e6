import type { Readable } from 'node:stream'
import { plainText } from '../plain-text.ts'

const KEPT_LINES = 15
const MAX_LINE_LENGTH = 500
/** An install script can print without end, so lines past this rate are not passed on. */
const MAX_LINES_A_SECOND = 100
/** npm prints one of these for each of hundreds of requests, and repeats a failed one in its error. */
const ROUTINE = /^npm http (cache|fetch GET \d+) /
/** What npm adds to its errors, and which does not help here. */
const PADDING = /^npm error( \d+)?($| Note that you can| tarball, folder| Log files were not)/

export interface Output {
  add(line: string): void
  /** Adds each line of a stream, until it closes. */
  read(stream: Readable): Promise<void>
  /** The last lines. */
  end(): string
}

export function watchOutput(
  onLine: (line: string) => void,
  mask: (text: string) => string,
): Output {
  const last: string[] = []
  let second = 0
  let count = 0
  let routineAt = 0

  function add(raw: string) {
    const line = mask(plainText(raw.slice(0, 4 * MAX_LINE_LENGTH)))
      .trim()
      .slice(0, MAX_LINE_LENGTH)
    if (!line || PADDING.test(line)) return
    if (ROUTINE.test(line)) {
      if (Date.now() - routineAt < 1000) return
      routineAt = Date.now()
    } else if (last.push(line) > KEPT_LINES) last.shift()
    const now = Math.floor(Date.now() / 1000)
    count = now === second ? count + 1 : 1
    second = now
    if (count <= MAX_LINES_A_SECOND) onLine(line)
  }

  return {
    add,
    end: () => last.join('\n'),
    read: (stream) =>
      new Promise((resolve) => {
        let unfinished = ''
        stream.setEncoding('utf8').on('data', (chunk: string) => {
          const lines = (unfinished + chunk).split(/[\r\n]+/)
          unfinished = lines.pop()?.slice(0, 4 * MAX_LINE_LENGTH) ?? ''
          for (const line of lines.slice(-MAX_LINES_A_SECOND)) add(line)
        })
        stream.once('close', () => resolve(add(unfinished)))
      }),
  }
}
