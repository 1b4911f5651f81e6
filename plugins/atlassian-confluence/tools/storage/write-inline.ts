import { type Inline, keptId, keptItem, mentionedId } from '@workbench/atlassian-kit/markdown'
import { ToolError } from '@workbench/plugin-sdk'
import { escapeUTF8 as escapeXml } from 'entities'
import type { Piece, StorageReading } from './read-inline.ts'

export type Kept = StorageReading['kept']

const TAGS = { strong: 'strong', emphasis: 'em', delete: 'del' }

/** What the node stands for, if it is a `keep:` link. */
export function pieceFor(node: Inline, kept: Kept): Piece | undefined {
  const id = node.type === 'link' && keptId(node.url)
  return id ? keptItem(kept, id).source : undefined
}

export function writeInline(nodes: Inline[], kept: Kept): string {
  return nodes.map((node) => writeNode(node, kept)).join('')
}

function writeNode(node: Inline, kept: Kept): string {
  const piece = pieceFor(node, kept)
  if (piece?.container) {
    const message = `The link for the ${piece.role} of the ${piece.container} must stand alone, between blank lines and outside any list, quote or table.`
    throw new ToolError('INVALID_ARGS', message)
  }
  if (piece) return piece.xml

  switch (node.type) {
    case 'text':
      return escapeXml(node.value.replaceAll('\n', ' '))
    case 'break':
      return '<br />'
    case 'inlineCode':
      return `<code>${escapeXml(node.value)}</code>`
    case 'strong':
    case 'emphasis':
    case 'delete':
      return `<${TAGS[node.type]}>${writeInline(node.children, kept)}</${TAGS[node.type]}>`
    case 'image':
      return `<ac:image ac:alt="${escapeXml(node.alt ?? '')}"><ri:url ri:value="${escapeXml(node.url)}" /></ac:image>`
    case 'link': {
      const accountId = mentionedId(node.url)
      if (accountId) return `<ac:link><ri:user ri:account-id="${escapeXml(accountId)}" /></ac:link>`
      const label = writeInline(node.children, kept) || escapeXml(node.url)
      return `<a href="${escapeXml(node.url)}">${label}</a>`
    }
    default:
      throw new Error(`Unexpected Markdown node: ${node.type}`)
  }
}
