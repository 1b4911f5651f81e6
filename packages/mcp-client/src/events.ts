import { CodedError } from '@workbench/common'
import { createParser, type EventSourceMessage } from 'eventsource-parser'

/** The parser builds an error for each line that is no field, so a flood of them would stall it. */
const MAX_STRAY_LINES = 100
const EVENT_ENDS = ['\n\n', '\r\r', '\n\r\n']

/** An event, or a comment or `retry` line. */
export type Part = EventSourceMessage | string

/** Reads server-sent events from Latin-1 text, in which a chunk may end at any byte. */
export interface EventReader {
  feed(text: string): void
  /** Ends the current event, and gives everything that was read since the last call. */
  take(): Part[]
}

export function createEventReader(): EventReader {
  let parts: Part[] = []
  let strayLines = 0
  let endedInCr = false
  const parser = createParser({
    onEvent: (event) => parts.push(event),
    onComment: (comment) => parts.push(`: ${comment}`),
    onRetry: (ms) => parts.push(`retry: ${ms}`),
    onError() {
      if (++strayLines <= MAX_STRAY_LINES) return
      throw new CodedError('UPSTREAM_ERROR', "The server's reply is not a valid event stream.")
    },
  })
  return {
    feed(text) {
      // On text with a CR, the parser takes time that grows with the square of the lines.
      const rest = endedInCr && text.startsWith('\n') ? text.slice(1) : text
      endedInCr = text.endsWith('\r')
      parser.feed(rest.includes('\r') ? rest.replace(/\r\n?/g, '\n') : rest)
    },
    take() {
      parser.feed('\n\n')
      const taken = parts
      parts = []
      strayLines = 0
      return taken
    },
  }
}

export function readEvents(text: string): Part[] {
  const reader = createEventReader()
  reader.feed(text)
  return reader.take()
}

/**
 * Where the last whole event ends in `text`, or 0. The parser gives no positions, and the relay
 * needs one to send events on as they came. `before` is the two characters that preceded `text`.
 */
export function endOfEvents(text: string, before: string): number {
  const endIn = (within: string) =>
    Math.max(
      ...EVENT_ENDS.map((end) => (within.includes(end) ? within.lastIndexOf(end) + end.length : 0)),
    )
  return endIn(text) || Math.max(0, endIn(before + text.slice(0, 2)) - before.length)
}

/** Writes the parts that were read from `source` as a stream again. */
export function writeEvents(parts: Part[], source: string): string {
  const text = parts.map((part) => (typeof part === 'string' ? `${part}\n` : eventText(part)))
  // The parser skips an event that has an id and no data, but a client resumes from that id.
  const lastId = source.match(/(?<=^id: ?)(?! ).*/gm)?.at(-1)
  const isWritten = parts.some((part) => typeof part !== 'string' && part.id === lastId)
  if (lastId !== undefined && !isWritten) text.push(`id: ${lastId}\n\n`)
  return text.join('')
}

function eventText({ event, id, data }: EventSourceMessage): string {
  const field = (name: string, value?: string) => (value === undefined ? '' : `${name}: ${value}\n`)
  return `${field('event', event)}${field('id', id)}data: ${data.replaceAll('\n', '\ndata: ')}\n\n`
}
