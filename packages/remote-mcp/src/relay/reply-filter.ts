import { CodedError, createMask } from '@workbench/common'
import {
  createEventReader,
  endOfEvents,
  type Part,
  readEvents,
  writeEvents,
} from '@workbench/mcp-client'
import { type Answer, findAnswers } from './answers.ts'
import { type RewriteOptions, rewriteMessages } from './rewrite.ts'

/** The parser copies an event whole, so a longer one is parsed only if it may have to change. */
const MAX_PARSED_BYTES = 128 * 1024
/** A longer message is masked as it streams, too late to add the warning. */
const MAX_HELD_BYTES = 8 * 2 ** 20
/** Tools cannot be hidden as they stream, so under a policy a longer message is refused. */
const MAX_FILTERED_BYTES = 16 * 2 ** 20
/** What a server sends between messages to keep the connection open: comments, or spaces. */
const KEEP_ALIVE = { events: /^:[^\r\n]*\r?\n$/, json: /^[ \t\r\n]+$/ }
const NOTHING: Buffer = Buffer.alloc(0)
const utf8 = new TextDecoder()

export interface FilterOptions extends RewriteOptions {
  isEventStream: boolean
  wantsAnswers(): boolean
}

export interface Filtered {
  /** What to send, in pieces, since joining megabytes costs more than masking them. */
  bytes: Buffer[]
  answers: Answer[]
}

export interface ReplyFilter {
  maskHeader(value: string): string
  push(chunk: Buffer): Filtered
  end(chunk?: Buffer): Filtered
}

/**
 * Reads a JSON or SSE body once, to mask secrets, hide tools and find answers. It holds each message
 * until it is whole, since a client could not use it sooner. If nothing in the held messages must
 * change, they pass byte for byte.
 */
export function createReplyFilter(options: FilterOptions): ReplyFilter {
  const { isEventStream, secrets, shows, wantsAnswers } = options
  const mask = createMask(secrets)
  const events = isEventStream ? createEventReader() : undefined
  const keepAlive = isEventStream ? KEEP_ALIVE.events : KEEP_ALIVE.json
  const mustHold = isEventStream || secrets.length > 0 || shows !== undefined
  const limit = shows ? MAX_FILTERED_BYTES : MAX_HELD_BYTES
  /** The held messages, as they came and as they were masked. */
  let raw: Buffer[] = []
  let masked: Buffer[] = []
  let size = 0
  let maskedBefore = 0
  /** The last two characters, in which the end of an event may have begun. */
  let tail = ''
  /** Set while the text goes to no event parser: in a JSON body, and in a long event. */
  let answersIn = events ? undefined : findAnswers()

  function read(chunk: Buffer, text: string, output: Filtered) {
    size += chunk.length
    if (size > limit && shows) {
      throw new CodedError('RESPONSE_TOO_LARGE', 'A message is too long to check against a policy.')
    }
    if (size > MAX_PARSED_BYTES && !answersIn) {
      events?.take()
      answersIn = findAnswers()
      for (const held of raw) addAnswers(held.toString('latin1'), output)
    }
    if (answersIn) addAnswers(text, output)
    else events?.feed(text)
    raw.push(chunk)
  }

  function addAnswers(text: string, { answers }: Filtered) {
    if (wantsAnswers())
      for (const answer of (answersIn ?? findAnswers())(text)) answers.push(answer)
  }

  function hold(chunk: Buffer, text: string, output: Filtered) {
    if (chunk.length === 0) return
    read(chunk, text, output)
    masked.push(mask.push(chunk))
    if (mustHold && size <= limit) return
    output.bytes = output.bytes.concat(masked)
    raw = []
    masked = []
  }

  function release(last: Buffer, text: string, output: Filtered) {
    if (last.length > 0) read(last, text, output)
    masked.push(mask.end(last))
    const parts = events?.take() ?? []
    for (const part of parts) if (typeof part !== 'string') addAnswers(part.data, output)
    const mayChange = size <= limit && (shows || mask.count() > maskedBefore)
    const changed = mayChange ? rewritten(parts) : undefined
    // What is not JSON, such as an event's id, is masked as text.
    output.bytes = changed ? [mask.end(changed)] : masked
    raw = []
    masked = []
    size = 0
    maskedBefore = mask.count()
    if (events) answersIn = undefined
  }

  function rewrite(json: Buffer): Buffer | undefined {
    const text = rewriteMessages(utf8.decode(json), options)
    return text === undefined ? undefined : Buffer.from(text)
  }

  function rewritten(parsed: Part[]): Buffer | undefined {
    if (!events) return rewrite(Buffer.concat(raw))
    const source = Buffer.concat(raw).toString('latin1')
    const parts = answersIn ? readEvents(source) : parsed
    const changed = parts.map((part) => {
      if (typeof part === 'string') return part
      const data = rewrite(Buffer.from(part.data, 'latin1'))?.toString('latin1')
      return data === undefined ? part : { ...part, data }
    })
    if (changed.every((part, index) => part === parts[index])) return undefined
    return Buffer.from(writeEvents(changed, source), 'latin1')
  }

  return {
    maskHeader: mask.text,
    push(chunk) {
      const output: Filtered = { bytes: [], answers: [] }
      // Latin-1 has one character for each byte, so a chunk may end anywhere.
      const text = chunk.toString('latin1')
      let end = events ? endOfEvents(text, tail) : 0
      tail = (tail + text.slice(-2)).slice(-2)
      if (size === 0 && end === 0 && keepAlive.test(text)) end = text.length
      if (end > 0) release(chunk.subarray(0, end), text.slice(0, end), output)
      hold(chunk.subarray(end), text.slice(end), output)
      return output
    },
    end(chunk = NOTHING) {
      const output: Filtered = { bytes: [], answers: [] }
      if (size + chunk.length > 0) release(chunk, chunk.toString('latin1'), output)
      return output
    },
  }
}
