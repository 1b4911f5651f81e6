// A page chooses the size of what it logs, throws and requests. Playwright keeps hundreds of such
// events for each page and thousands for each process, so they are cut as their bytes arrive.

interface Limits {
  /** The most bytes of JSON that one string keeps. */
  string: number
  /** Once the event is this long, each further string keeps only `SHORT_BYTES`. */
  event: number
  /** An event that is longer even after clipping has thousands of parts, and is dropped. */
  drop: number
}

/** Playwright keeps a history of these. */
const HISTORY = /^\{"method":"(Runtime\.(consoleAPICalled|exceptionThrown)|Log\.|Network\.)/
/** An ordinary request's event holds a stack of up to 200 frames, which clips to about 80 KiB. */
const HISTORY_LIMITS = { string: 8 * 1024, event: 16 * 1024, drop: 128 * 1024 }
/** Of these it keeps the latest, such as a frame's name and address. */
const STATE = /^\{"method":"(Page\.(?!screencastFrame)|Target\.|Runtime\.executionContext)/
const STATE_LIMITS = { string: 32 * 1024, event: 128 * 1024, drop: 512 * 1024 }
/** A request that is intercepted comes with its body, which its reader wants whole if it can be. */
const PAUSED = /^\{"method":"Fetch\.requestPaused/
const PAUSED_LIMITS = { string: 8 * 2 ** 20, event: 16 * 2 ** 20, drop: 32 * 2 ** 20 }
const KINDS: [RegExp, Limits][] = [
  [HISTORY, HISTORY_LIMITS],
  [STATE, STATE_LIMITS],
  [PAUSED, PAUSED_LIMITS],
]
/** Enough for any id or name of the protocol's own. */
const SHORT_BYTES = 128
/** Node cannot make a string of much more. */
const MAX_MESSAGE_BYTES = 500 * 1024 * 1024
/** Playwright makes a handle for each logged value, which costs far more than its text. */
const MAX_LOGGED_VALUES = 20
/** Enough of a message to hold its method. */
const HEAD_BYTES = 64

/** A URL that is cut inside its user name must not be read as having that text for its host. */
const MARK = Buffer.from('…@clipped.invalid')
const [QUOTE, BACKSLASH, LETTER_U] = [0x22, 0x5c, 0x75]

/** Gathers the bytes of one protocol message. */
export interface MessageReader {
  add(bytes: Buffer): void
  /** The message's JSON, or nothing for an event that was dropped. */
  end(): string | undefined
}

function clipStrings(limits: Limits): MessageReader {
  const kept: Buffer[] = []
  let size = 0
  let inString = false
  let isSkipping = false
  let room = 0
  /** The bytes left of an escape, or -1 just after its backslash. */
  let escaped = 0
  const isDropped = () => size > limits.drop

  function keep(bytes: Buffer) {
    // A copy, since a view would hold on to the whole chunk.
    kept.push(Buffer.from(bytes))
    size += bytes.length
  }

  return {
    add(bytes) {
      if (isDropped()) return
      if (isSkipping && escaped === 0 && !bytes.includes(QUOTE) && !bytes.includes(BACKSLASH))
        return
      let from = 0
      for (let at = 0; at < bytes.length; at++) {
        const byte = bytes[at]
        if (!inString) {
          if (byte !== QUOTE) continue
          inString = true
          room = size + at - from < limits.event ? limits.string : SHORT_BYTES
        } else if (escaped !== 0) {
          escaped = escaped > 0 ? escaped - 1 : byte === LETTER_U ? 4 : 0
          room--
        } else if (byte === QUOTE) {
          if (isSkipping) from = at
          inString = isSkipping = false
        } else {
          if (byte === BACKSLASH) escaped = -1
          if (isSkipping || room-- > 0) continue
          keep(bytes.subarray(from, at))
          keep(MARK)
          isSkipping = true
        }
      }
      if (!isSkipping) keep(bytes.subarray(from))
    },
    end: () => (isDropped() ? undefined : Buffer.concat(kept).toString()),
  }
}

/** Replies and other events stay whole. `add` throws when one is too long to be a string. */
export function readMessage(): MessageReader {
  let chunks: Buffer[] = []
  let size = 0
  let clipper: MessageReader | undefined

  return {
    add(bytes) {
      if (clipper) return clipper.add(bytes)
      chunks.push(bytes)
      size += bytes.length
      if (size > MAX_MESSAGE_BYTES) throw new RangeError('Chromium sent a message of over 500 MiB.')
      // No limit applies to a shorter message, and a longer one is looked at once.
      if (size <= HISTORY_LIMITS.string || size - bytes.length > HISTORY_LIMITS.string) return
      const head = Buffer.concat(chunks, HEAD_BYTES).toString()
      const limits = KINDS.find(([method]) => method.test(head))?.[1]
      if (!limits) return
      clipper = clipStrings(limits)
      for (const chunk of chunks) clipper.add(chunk)
      chunks = []
    },
    end: () => (clipper ? clipper.end() : Buffer.concat(chunks).toString()),
  }
}

/** Parses what a `MessageReader` gave. */
export function parseMessage(json: string): object {
  const message: { method?: string; params?: { args?: unknown[] } } = JSON.parse(json)
  if (message.method === 'Runtime.consoleAPICalled') message.params?.args?.splice(MAX_LOGGED_VALUES)
  return message
}
