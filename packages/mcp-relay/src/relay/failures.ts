import { isRecord, tryParseJson } from '@workbench/common'
import { dataOf, splitEvents } from './events.ts'
import { itemsOf } from './messages.ts'

const KEPT_BYTES = 64 * 1024

/** Finds the requests that a reply fails. It keeps only the end, which is where an answer is. */
export function watchFailures() {
  const chunks: Buffer[] = []
  let length = 0
  return {
    see(chunk: Buffer) {
      chunks.push(chunk)
      length += chunk.length
      while (length - (chunks[0]?.length ?? 0) >= KEPT_BYTES) length -= chunks.shift()?.length ?? 0
    },

    /** The ids of the requests that got an error, or a result with `isError`. */
    ids(isEventStream: boolean): unknown[] {
      const text = Buffer.concat(chunks).toString()
      // Most replies need no parsing.
      if (!/"error"|"isError"\s*:\s*true/.test(text)) return []
      return (isEventStream ? splitEvents(text).map(dataOf) : [text])
        .flatMap((json) => itemsOf(tryParseJson(json)))
        .filter(isRecord)
        .filter(({ error, result }) => error || (isRecord(result) && result.isError === true))
        .map(({ id }) => id)
    },
  }
}
