import { isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { maskMcpMessage } from '@workbench/core'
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
      secrets.length > 0 ? originals.map((it) => maskMcpMessage(it, secrets)) : originals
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
