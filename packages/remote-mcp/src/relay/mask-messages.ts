import {
  createMask,
  isRecord,
  MASKED_WARNING,
  type Mask,
  stringifyJson,
  tryParseJson,
} from '@workbench/common'
import { dataOf, splitEvents, withData } from './events.ts'
import { itemsOf } from './messages.ts'

/** A longer message is masked as it streams, too late to add the warning. */
const MAX_HELD_BYTES = 8 * 2 ** 20
const EVENT_ENDS = ['\n\n', '\r\r', '\n\r\n'].map((end) => Buffer.from(end))
const NOTHING: Buffer = Buffer.alloc(0)

/** Each method gives the bytes to send, in pieces, since joining megabytes costs more than masking. */
export interface StreamMask {
  push(chunk: Buffer): Buffer[]
  end(chunk?: Buffer): Buffer[]
}

/**
 * Masks a JSON or SSE body, and says so in each answer that it changed. That needs the whole
 * message, which a client could not use sooner anyway. One with no secret passes byte for byte.
 */
export function maskMessages(secrets: string[], isEventStream: boolean): StreamMask {
  const mask = createMask(secrets)
  /** The message so far, as it came and as it was masked. */
  let held: { raw: Buffer[]; masked: Buffer[] } = { raw: [], masked: [] }
  let size = 0
  let countBefore = 0
  /** The last two bytes, in which the end of an event may have begun. */
  let tail = NOTHING

  function endOfEvents(chunk: Buffer): number {
    const before = tail
    tail = Buffer.concat([before, chunk.subarray(-2)]).subarray(-2)
    const seam = () => Buffer.concat([before, chunk.subarray(0, 2)])
    return endOfLastEvent(chunk) || Math.max(0, endOfLastEvent(seam()) - before.length)
  }

  function hold(chunk: Buffer): Buffer[] {
    if (chunk.length === 0) return []
    size += chunk.length
    held.raw.push(chunk)
    held.masked.push(mask.push(chunk))
    if (size <= MAX_HELD_BYTES) return []
    held.raw = []
    return held.masked.splice(0)
  }

  function release(last: Buffer): Buffer[] {
    const { raw, masked } = held
    masked.push(mask.end(last))
    const mayRewrite = mask.count() > countBefore && size <= MAX_HELD_BYTES
    const output = mayRewrite ? [rewritten(Buffer.concat([...raw, last]).toString())] : masked
    held = { raw: [], masked: [] }
    size = 0
    countBefore = mask.count()
    return output
  }

  function rewritten(text: string): Buffer {
    const messages = isEventStream
      ? splitEvents(text).map(rewriteEvent).join('')
      : (rewrite(text, secrets) ?? text)
    // What is not JSON, such as an event's id, has not been masked yet.
    return mask.end(Buffer.from(messages))
  }

  function rewriteEvent(event: string): string {
    const data = rewrite(dataOf(event), secrets)
    return data === undefined ? event : withData(event, data)
  }

  return {
    push(chunk) {
      if (secrets.length === 0) return [chunk]
      // Some servers send spaces before a slow JSON reply, to keep the connection alive.
      if (!isEventStream) return size === 0 && isBlank(chunk) ? [chunk] : hold(chunk)
      const end = endOfEvents(chunk)
      if (end === 0) return hold(chunk)
      return [...release(chunk.subarray(0, end)), ...hold(chunk.subarray(end))]
    },
    end: (chunk = NOTHING) => release(chunk),
  }
}

const isBlank = (chunk: Buffer) => chunk.every((byte) => byte <= 32)

function endOfLastEvent(bytes: Buffer): number {
  const ends = EVENT_ENDS.map((end) => {
    const at = bytes.lastIndexOf(end)
    return at === -1 ? 0 : at + end.length
  })
  return Math.max(...ends)
}

/** Gives nothing if the text is not JSON, or holds no secret. */
function rewrite(json: string, secrets: string[]): string | undefined {
  const value = tryParseJson(json)
  if (value === undefined) return undefined
  const originals = itemsOf(value)
  try {
    const messages = originals.map((message) => withWarning(message, secrets))
    if (messages.every((message, index) => message === originals[index])) return undefined
    return stringifyJson(Array.isArray(value) ? messages : messages[0])
  } catch {
    // It nests too deeply to be written again, so only its text is masked.
    return undefined
  }
}

function withWarning(message: unknown, secrets: string[]): unknown {
  const inFiles = createMask(secrets, { keepLength: true })
  if (isRecord(message)) maskFiles(message.result, inFiles)
  const mask = createMask(secrets)
  const masked = mask.json(message)
  if (mask.count() + inFiles.count() === 0) return message

  const { result, error } = isRecord(masked) ? masked : {}
  if (isRecord(error) && typeof error.message === 'string') error.message += `\n${MASKED_WARNING}`
  if (!isRecord(result)) return masked
  if (Array.isArray(result.content)) result.content.push({ type: 'text', text: MASKED_WARNING })
  result._meta = { ...(isRecord(result._meta) && result._meta), 'workbench/masked': MASKED_WARNING }
  return masked
}

/** A client refuses a whole result for base64 with `[redacted]` in it, so a file's bytes are masked. */
function maskFiles(result: unknown, mask: Mask): void {
  if (!isRecord(result)) return
  for (const item of itemsOf(result.content ?? result.contents).filter(isRecord)) {
    const file = isRecord(item.resource) ? item.resource : item
    const field = 'blob' in file ? 'blob' : 'data'
    const base64 = file[field]
    if (typeof base64 !== 'string') continue
    const before = mask.count()
    const bytes = mask.end(Buffer.from(base64, 'base64'))
    if (mask.count() > before) file[field] = bytes.toString('base64')
  }
}
