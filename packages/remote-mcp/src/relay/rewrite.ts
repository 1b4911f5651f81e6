import {
  createMask,
  isRecord,
  MASKED_WARNING,
  type Mask,
  stringifyJson,
  tryParseJson,
} from '@workbench/common'
import { itemsOf } from './messages.ts'

/** A listed tool as the agent sees it, or nothing if the agent may not see it. */
export type ToolView = (tool: unknown) => unknown

export interface RewriteOptions {
  secrets: string[]
  shows?: ToolView
}

/**
 * A JSON-RPC message or batch with its tools filtered, its secrets masked, and a warning in each
 * answer that was masked. Gives nothing if the text is not JSON or needs no change.
 */
export function rewriteMessages(
  json: string,
  { secrets, shows }: RewriteOptions,
): string | undefined {
  const value = tryParseJson(json)
  if (value === undefined) return undefined
  const originals = itemsOf(value)
  const lists = shows ? originals.filter((message) => hideTools(message, shows)) : []
  try {
    const messages =
      secrets.length > 0 ? originals.map((it) => withWarning(it, secrets)) : originals
    if (lists.length === 0 && messages.every((it, at) => it === originals[at])) return undefined
    return stringifyJson(Array.isArray(value) ? messages : messages[0])
  } catch (error) {
    // It nests too deeply to be written again. Its text can still be masked, but not filtered.
    if (lists.length > 0) throw error
    return undefined
  }
}

/** Filters a list of tools in place, and says whether the message is one. */
function hideTools(message: unknown, shows: ToolView): boolean {
  const result = isRecord(message) && message.result
  if (!isRecord(result) || !Array.isArray(result.tools)) return false
  result.tools = result.tools.map(shows).filter((tool) => tool !== undefined)
  // What is left is this agent's own view, which no cache may give to another.
  if (result.cacheScope) result.cacheScope = 'private'
  return true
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
