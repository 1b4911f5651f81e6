import { createMask, isRecord, MASKED_WARNING, type Mask } from '@workbench/common'

const recordsIn = (value: unknown) => [value].flat().filter(isRecord)

/**
 * A JSON-RPC message with its secrets masked, and a warning if it is an answer. It gives the same
 * object if there were none. Files in the message are masked in place.
 */
export function maskMcpMessage<Message>(message: Message, secrets: string[]): Message {
  if (secrets.length === 0) return message
  const inFiles = createMask(secrets, { keepLength: true })
  if (isRecord(message)) maskFiles(message.result ?? message.params, inFiles)
  const mask = createMask(secrets)
  const masked = mask.json(message) as Message
  if (mask.count() + inFiles.count() === 0) return message

  const { result, error }: Record<string, unknown> = isRecord(masked) ? masked : {}
  if (isRecord(error) && typeof error.message === 'string') error.message += `\n${MASKED_WARNING}`
  if (!isRecord(result)) return masked
  if (Array.isArray(result.content)) result.content.push({ type: 'text', text: MASKED_WARNING })
  result._meta = { ...(isRecord(result._meta) && result._meta), 'workbench/masked': MASKED_WARNING }
  return masked
}

/** A client refuses a whole result for base64 with `[redacted]` in it, so a file's bytes are masked. */
function maskFiles(holder: unknown, mask: Mask): void {
  if (!isRecord(holder)) return
  for (const message of recordsIn(holder.messages)) maskFiles(message, mask)
  for (const item of recordsIn(holder.content ?? holder.contents)) {
    const file = isRecord(item.resource) ? item.resource : item
    const field = 'blob' in file ? 'blob' : 'data'
    const base64 = file[field]
    if (typeof base64 !== 'string') continue
    const before = mask.count()
    const bytes = mask.end(Buffer.from(base64, 'base64'))
    if (mask.count() > before) file[field] = bytes.toString('base64')
  }
}
