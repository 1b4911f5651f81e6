import { numericCursor, type PageRequest, pageArgs } from './paging.ts'

const MAX_ERROR_LINES = 20
const MAX_ERROR_LENGTH = 300

const { limit, cursor } = pageArgs({ defaultLimit: 20_000, maxLimit: 200_000 })

/** The `limit` and `cursor` arguments of a tool that reads a file, diff or log. */
export const textPageArgs = { limit: limit.describe('Most characters to return.'), cursor }

export function pageFromStart(whole: string, { limit, cursor }: PageRequest) {
  const start = numericCursor(cursor)
  const end = start + limit + (splitsCharacter(whole, start + limit) ? 1 : 0)
  return { text: whole.slice(start, end), nextCursor: end < whole.length ? `${end}` : undefined }
}

/** A log from its end, where a failure shows, with the first matches of the global `errorLine`. */
export function pageOfLog(log: string, errorLine: RegExp, { limit, cursor }: PageRequest) {
  const end = numericCursor(cursor, log.length)
  const start = Math.max(0, end - limit - (splitsCharacter(log, end - limit) ? 1 : 0))
  const errors = (log.match(errorLine) ?? []).slice(0, MAX_ERROR_LINES)
  return {
    errors: errors.map((line) => excerpt(line, MAX_ERROR_LENGTH)),
    log: log.slice(start, end),
    nextCursor: start > 0 ? `${start}` : undefined,
  }
}

/** The start of a text, for a list that must stay small. */
export function excerpt(whole: string, limit: number): string {
  const { text, nextCursor } = pageFromStart(whole, { limit })
  return nextCursor ? `${text}…` : text
}

function splitsCharacter(whole: string, index: number): boolean {
  return (whole.codePointAt(index - 1) ?? 0) > 0xffff
}
