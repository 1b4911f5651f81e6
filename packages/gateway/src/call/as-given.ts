import { isRecord, stringifyJson } from '@workbench/common'
import { type CatalogTool, maskMcpMessage } from '@workbench/core'
import { REPLY_BYTES } from '../results/parts.ts'
import { finish, type Success } from './finish.ts'
import { type Fields, listIn, ServerResult, withWarning } from './server-result.ts'

/** Keywords by which a schema can refuse one string and take another. */
const LIMITS_STRINGS = /"(pattern|format|enum|const|minLength|maxLength|uniqueItems)":/
const MADE = 'The call has been made: do not repeat it.'
const MISSING = `The server gave no structured result, though the tool declares one. ${MADE}`
const MASKED = `With a credential masked, the structured result may not fit the tool's outputSchema, so it comes as text. ${MADE}`

/**
 * An MCP server's result for a client that called the tool by name. Such a client throws the whole
 * result away unless its `structuredContent` fits the tool's `outputSchema`, or it is an error.
 */
export function finishAsGiven(
  { whole, toData, warning }: ServerResult,
  secrets: string[],
  tool: CatalogTool | undefined,
): Success {
  const { result } = maskMcpMessage({ result: whole }, secrets)
  const { structuredContent } = result
  const misfit = misfitOf(whole.structuredContent, structuredContent, tool)
  if (!misfit && !isLong(result)) {
    if (warning) return { json: 'null', given: withWarning(result, warning) }
    return { json: 'null', given: result.content ? result : { content: [], ...result } }
  }
  const asData = finish(new ServerResult(result, toData, warning), { secrets: [] })
  if (misfit)
    return { ...asData, warnings: [...(asData.warnings ?? []), misfit], given: { isError: true } }
  // A part of it would not fit the schema, so it goes whole beside the first part of the text.
  return tool?.outputSchema?.() ? { ...asData, given: { structuredContent } } : asData
}

function misfitOf(original: unknown, masked: unknown, tool?: CatalogTool): string | undefined {
  if (masked === original && masked !== undefined) return undefined
  const schema = tool?.outputSchema?.()
  if (!schema) return undefined
  if (masked === undefined) return MISSING
  // The schema is not run, since a server's pattern could hold up every other call.
  const textOf = LIMITS_STRINGS.test(stringifyJson(schema)) ? stringifyJson : withoutStrings
  return textOf(original) === textOf(masked) ? undefined : MASKED
}

const withoutStrings = (value: unknown) =>
  stringifyJson(value, (_key, it) => (typeof it === 'string' && it ? '' : it))

/** Whether a model would get more text than fits one reply. Files do not count. */
function isLong({ content, structuredContent }: Fields): boolean {
  let bytes = 0
  for (const item of listIn(content)) {
    const { text, data, blob } = isRecord(item.resource) ? item.resource : item
    if (data || blob) continue
    bytes += Buffer.byteLength(typeof text === 'string' ? text : stringifyJson(item))
  }
  if (bytes > REPLY_BYTES || structuredContent === undefined) return bytes > REPLY_BYTES
  return Buffer.byteLength(stringifyJson(structuredContent)) > REPLY_BYTES
}
