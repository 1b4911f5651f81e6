import { createHash } from 'node:crypto'

/** A list has the key `tools`, whose letters JSON may spell as escapes. A capability has it too. */
const LIST_START = /"tools"(?! ?: ?\{)|\\u00[67]/
/** Each match is valid where it stands, so replacing it cannot change how the rest is read. */
const MESSAGE_ID = /"id": ?(0|[1-9]\d*|"[\w.:-]*")(?=[,}])/g
const EVENT_ID = /^id: ?[\w.:-]*$/gm

/**
 * The same for replies that differ only in the ids around their list of tools, so that a list which
 * is asked for again need not be parsed. Nothing if the reply cannot hold a list.
 */
export function listDigestOf(bytes: Buffer): string | undefined {
  const text = bytes.toString('latin1')
  const start = text.search(LIST_START)
  const end = text.lastIndexOf(']')
  if (start < 0 || end < start) return undefined
  const around = [text.slice(0, start), text.slice(end)].map((part) =>
    part.replace(MESSAGE_ID, '"id":0').replace(EVENT_ID, 'id: 0'),
  )
  const hash = createHash('sha256').update(JSON.stringify(around))
  return hash.update(bytes.subarray(start, end)).digest('base64url')
}
