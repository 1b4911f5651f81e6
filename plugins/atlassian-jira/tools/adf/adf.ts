/** A node of the Atlassian Document Format, in which Jira holds rich text. */
export interface AdfNode {
  type: string
  version?: number
  attrs?: Record<string, unknown>
  content?: AdfNode[]
  marks?: AdfMark[]
  text?: string
}

export interface AdfMark {
  type: string
  attrs?: Record<string, unknown>
}

const INLINE_TYPES = new Set([
  'text',
  'date',
  'emoji',
  'hardBreak',
  'inlineCard',
  'inlineExtension',
  'mediaInline',
  'mention',
  'placeholder',
  'status',
])

export const isInline = ({ type }: AdfNode) => INLINE_TYPES.has(type)

export const attr = ({ attrs }: AdfMark, name: string) => String(attrs?.[name] ?? '')

export function plainText(node: AdfNode): string {
  const own = node.text ?? ['text', 'title', 'alt', 'url'].map((it) => attr(node, it)).find(Boolean)
  const children = node.content ?? []
  const inside = children.map(plainText).join(children.every(isInline) ? '' : ' ')
  return [own, inside].filter(Boolean).join(' ')
}
