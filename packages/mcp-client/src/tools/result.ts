import type { CallToolResult } from '@modelcontextprotocol/client'
import { canonicalJson, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { ServerResult, WithText } from '@workbench/gateway'

type Content = CallToolResult['content'][number]

/** Shorter data may equal another string by chance, and costs nothing to repeat. */
const SHORTEST_FILE = 32

/** What a failed call's result says. */
export function complaintIn({ content, structuredContent }: CallToolResult): string {
  const said = content.flatMap((item) => (item.type === 'text' ? [item.text] : [])).join('\n')
  if (structuredContent === undefined) return said || 'It gave no reason.'
  const texts = newTexts(content, structuredContent)
  return [...texts, stringifyJson(structuredContent)].join('\n')
}

/** What a provider gives for a call that succeeded. The gateway takes it whole or as data. */
export const dataIn = (result: CallToolResult, warning?: string) =>
  new ServerResult(result, (whole) => plainData(whole as CallToolResult), warning)

/** A result as plain data, so that `select` can reach into it and its images are shown. */
function plainData({ content, structuredContent }: CallToolResult): unknown {
  if (structuredContent === undefined) {
    const items = content.map((item) => (item.type === 'text' ? textData(item.text) : item))
    return items.length > 1 ? items : (items[0] ?? null)
  }
  const data = withAttachments(structuredContent, content)
  const text = newTexts(content, structuredContent).join('\n')
  return text ? new WithText(data, text) : data
}

const textData = (text: string) => (/^\s*[[{]/.test(text) && tryParseJson(text)) || text

/** The structured content, one of its fields, or an item of a list in either place. */
function partsOf(structured: unknown): unknown[] {
  const fields = isRecord(structured) ? Object.values(structured) : []
  return [structured, ...fields, ...[structured, ...fields].filter(Array.isArray).flat()]
}

/**
 * What the text items say that the structured content does not. For older clients, most servers
 * repeat it as JSON text, whole or an item at a time, and some put a sentence around it.
 */
function newTexts(content: Content[], structured: unknown): string[] {
  const texts = content.flatMap((item) => (item.type === 'text' ? [item.text] : []))
  if (texts.length === 0) return texts
  const json = stringifyJson(structured)
  let parts: Set<string> | undefined
  let canonical: string | undefined
  function isWhole(value: unknown) {
    if (value === undefined) return false
    canonical ??= canonicalJson(structured)
    return canonicalJson(value) === canonical
  }
  function isRepeat(value: unknown) {
    if (value === undefined) return false
    if (stringifyJson(value) === json) return true
    parts ??= new Set(partsOf(structured).map(canonicalJson))
    return parts.has(canonicalJson(value))
  }

  return texts.flatMap((text) => {
    if (text === json || isRepeat(tryParseJson(text)) || isRepeat(text)) return []
    const start = text.search(/[[{]/)
    const end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1
    const inner = start === -1 ? undefined : tryParseJson(text.slice(start, end))
    const said = isWhole(inner) ? `${text.slice(0, start)}(the result)${text.slice(end)}` : text
    return said.trim() || []
  })
}

/** Adds the files and links that came with the structured content, so that each is there once. */
function withAttachments(structured: unknown, content: Content[]): unknown {
  const files = content.filter((item) => item.type !== 'text')
  if (files.length === 0) return structured
  const parts = new Set(partsOf(structured).map(canonicalJson))
  const attachments = files.filter((item) => !parts.has(canonicalJson(item)))
  if (attachments.length === 0) return structured

  // The attachment keeps the data, since only there is an image shown as one.
  const places = new Map(attachments.map((item, index) => [dataOf(item), `(in content[${index}])`]))
  function pointed(value: unknown): unknown {
    if (typeof value === 'string') {
      return (value.length >= SHORTEST_FILE && places.get(value.replace(DATA_URL, ''))) || value
    }
    if (Array.isArray(value)) return value.map(pointed)
    if (!isRecord(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, pointed(item)]))
  }
  return { structuredContent: pointed(structured), content: attachments }
}

const DATA_URL = /^data:[\w/+.-]+;base64,/

function dataOf(item: Content): string | undefined {
  if (item.type === 'image' || item.type === 'audio') return item.data
  if (item.type !== 'resource') return undefined
  return 'blob' in item.resource ? item.resource.blob : item.resource.text
}
