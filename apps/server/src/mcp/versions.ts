import { canonicalJson, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { type Fields, listIn } from '@workbench/gateway'
import { MCP, MODERN } from './protocol.ts'

const SERVER_INFO = `${MCP}serverInfo`
const HAS_AUDIO = '2025-03-26'
const HAS_LINKS_AND_STRUCTURE = '2025-06-18'
const CACHEABLE = /^(server\/discover|resources\/read|.+\/list)$/
/** A longer result already comes as text in parts, or would be cut by the client. */
const MAX_REPEATED_LENGTH = 39_000

const asText = (value: unknown) => ({ type: 'text', text: stringifyJson(value) })

/** A result as a client of `version` can take it. What that version lacks is converted. */
export function inVersion(version: string, method: string, result: Fields): Fields {
  if (version === MODERN) return toModern(method, result)
  if (method === 'tools/call') return toLegacyCall(version, result)
  if (method === 'tools/list') return { ...result, tools: listIn(result.tools).map(toLegacyTool) }
  if (method !== 'prompts/get' || version >= HAS_LINKS_AND_STRUCTURE) return result
  const messages = listIn(result.messages).map((message, index) => ({
    ...message,
    content: isRecord(message.content)
      ? toOldItem(version, message.content, index)
      : message.content,
  }))
  return { ...result, messages }
}

/** In 2026-07-28 every result names the server. One from a server behind this one has that name. */
export function withServerInfo(result: Fields, serverInfo: Fields | undefined): Fields {
  if (!serverInfo && !(isRecord(result._meta) && result._meta[SERVER_INFO])) return result
  const _meta = Object.assign({}, result._meta, { [SERVER_INFO]: serverInfo })
  const isEmpty = !serverInfo && Object.keys(_meta).length === 1
  return Object.assign({}, result, { _meta: isEmpty ? undefined : _meta })
}

function toModern(method: string, given: Fields): Fields {
  const result = Object.assign({}, given, { resultType: given.resultType ?? 'complete' }) as Fields
  if (method === 'tools/call' || result.resultType !== 'complete') return result
  // A tool that runs only as a task is run to its result for such a client.
  if (method === 'tools/list') result.tools = listIn(given.tools).map(({ execution, ...it }) => it)
  // Each answer depends on the agent's policy and its user's account.
  return CACHEABLE.test(method) ? { ttlMs: 0, ...result, cacheScope: 'private' } : result
}

/** Before 2026-07-28 structured output is an object, and a client refuses a list with any other. */
function toLegacyTool(tool: Fields): Fields {
  const { outputSchema, ...rest } = tool
  return isRecord(outputSchema) && outputSchema.type !== 'object' ? rest : tool
}

function toLegacyCall(version: string, result: Fields): Fields {
  const { structuredContent } = result
  const isOld = version < HAS_LINKS_AND_STRUCTURE
  const isObject = structuredContent === undefined || isRecord(structuredContent)
  if (!isOld && isObject) return result
  if (!Array.isArray(result.content)) return result

  const content = listIn(result.content).map((item, index) => toOldItem(version, item, index))
  if (structuredContent !== undefined && !isRepeatedIn(content, structuredContent)) {
    content.push(asText(structuredContent))
  }
  return Object.assign({}, result, { content }, !isObject && { structuredContent: undefined })
}

function isRepeatedIn(content: Fields[], structured: unknown): boolean {
  const texts = content.filter(({ type }) => type === 'text').map(({ text }) => String(text))
  if (texts.length === 0) return false
  if (stringifyJson(structured).length > MAX_REPEATED_LENGTH) return true
  const json = canonicalJson(structured)
  return texts.some(
    (text) => text === structured || canonicalJson(tryParseJson(text) ?? null) === json,
  )
}

function toOldItem(version: string, item: Fields, index: number): Fields {
  if (item.type === 'resource_link' && version < HAS_LINKS_AND_STRUCTURE) return asText(item)
  if (item.type !== 'audio' || version >= HAS_AUDIO) return item
  const resource = { uri: `audio:${index + 1}`, mimeType: item.mimeType, blob: item.data }
  return { type: 'resource', resource }
}
