import { numericCursor, type PageRequest, pageOfLog } from '@workbench/plugin-sdk'

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>

export interface LogFormat {
  /** Removes colours, timestamps and the like from some whole lines. */
  clean(lines: string): string
  /** Matches an error, with the flags `g` and `m`. */
  errorLine: RegExp
}

const PIECE_LENGTH = 256_000
const MAX_ERRORS = 20

/** `pageOfLog` for a log of any size. It holds one page and one piece of the log at a time. */
export async function readLog(chunks: Chunks, format: LogFormat, { limit, cursor }: PageRequest) {
  const end = numericCursor(cursor, Number.POSITIVE_INFINITY)
  const errors: string[] = []
  let tail = ''
  let length = 0
  for await (const piece of piecesOf(chunks)) {
    const text = format.clean(piece)
    if (errors.length < MAX_ERRORS) {
      errors.push(...pageOfLog(text, format.errorLine, { limit }).errors)
    }
    const wanted = text.slice(0, end - length)
    // One more than the limit, since the page may start in the middle of a surrogate pair.
    tail = (tail + wanted).slice(-limit - 1)
    length += wanted.length
  }
  const { log } = pageOfLog(tail, format.errorLine, { limit })
  const start = length - log.length
  return { errors: errors.slice(0, MAX_ERRORS), log, nextCursor: start ? `${start}` : undefined }
}

/**
 * Cuts the text before a line break. A cursor counts cleaned characters, so the cuts depend on the
 * text alone, and not on how the network happened to deliver it.
 */
async function* piecesOf(chunks: Chunks) {
  const decoder = new TextDecoder()
  let pending = ''
  for await (const chunk of chunks) {
    pending += decoder.decode(chunk, { stream: true })
    while (pending.length > PIECE_LENGTH) {
      const lineEnd = pending.lastIndexOf('\n', PIECE_LENGTH)
      const cut = lineEnd > 0 ? lineEnd : PIECE_LENGTH
      yield pending.slice(0, cut)
      pending = pending.slice(cut)
    }
  }
  yield pending + decoder.decode()
}
