import type { CallToolResult } from '@modelcontextprotocol/client'

type Content = CallToolResult['content'][number]

/** What a failed call's result says. */
export function complaintIn({ content, structuredContent }: CallToolResult): string {
  const texts = content.flatMap((item) => (item.type === 'text' ? [item.text] : []))
  return texts.join('\n') || JSON.stringify(structuredContent) || 'It gave no reason.'
}

/** A result as plain data, so that `select` can reach into it and its images are shown. */
export function dataIn({ content, structuredContent }: CallToolResult): unknown {
  if (structuredContent !== undefined) {
    // The text only repeats the structured content.
    const attachments = content.filter((item) => item.type !== 'text')
    if (attachments.length === 0) return structuredContent
    return { structuredContent, content: attachments }
  }
  const items = content.map(itemData)
  return items.length > 1 ? items : (items[0] ?? null)
}

function itemData(item: Content): unknown {
  if (item.type !== 'text') return item
  if (!/^\s*[[{]/.test(item.text)) return item.text
  try {
    return JSON.parse(item.text, refuseRounding)
  } catch {
    return item.text
  }
}

/** Text with a 64-bit id stays text, since a number would lose its last digits. */
function refuseRounding(_: string, value: unknown): unknown {
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value
  throw new RangeError('The number is too large to keep exactly.')
}
