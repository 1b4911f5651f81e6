import {
  type Inline,
  keptId,
  keptItem,
  mentionedId,
  type Reading,
} from '@workbench/atlassian-kit/markdown'
import { type AdfMark, type AdfNode, plainText } from './adf.ts'

export type Kept = Reading<AdfNode>['kept']

const MARKS = { strong: 'strong', emphasis: 'em', delete: 'strike' }

/** A `keep:` link may bring back a block, which the caller must lift out of the line. */
export function writeInline(nodes: Inline[], kept: Kept, marks: AdfMark[] = []): AdfNode[] {
  // ADF takes each kind of mark once.
  const adding = (mark: AdfMark) => [...marks.filter(({ type }) => type !== mark.type), mark]
  const linkTo = (href: string) => adding({ type: 'link', attrs: { href } })

  return nodes.flatMap((node): AdfNode[] => {
    switch (node.type) {
      case 'text':
        return writeLines(node.value, marks)
      case 'break':
        return [{ type: 'hardBreak' }]
      case 'inlineCode':
        // Code combines with a link and with no other mark.
        return run(node.value, [{ type: 'code' }, ...marks.filter(({ type }) => type === 'link')])
      case 'strong':
      case 'emphasis':
      case 'delete':
        return writeInline(node.children, kept, adding({ type: MARKS[node.type] }))
      case 'image':
        // Jira shows only pictures that are attached to the issue.
        return run(node.alt || node.url, linkTo(node.url))
      case 'link': {
        const id = keptId(node.url)
        if (id) return [keptItem(kept, id).source]
        const label = writeInline(node.children, kept, linkTo(node.url))
        const accountId = mentionedId(node.url)
        if (!accountId) return label.length > 0 ? label : run(node.url, linkTo(node.url))
        return [{ type: 'mention', attrs: { id: accountId, text: label.map(plainText).join('') } }]
      }
      default:
        throw new Error(`Unexpected Markdown node: ${node.type}`)
    }
  })
}

/** In a ticket, people mean the line breaks that they type. */
function writeLines(value: string, marks: AdfMark[]): AdfNode[] {
  return value
    .split('\n')
    .flatMap((line, index) => [...(index > 0 ? [{ type: 'hardBreak' }] : []), ...run(line, marks)])
}

/** ADF has no empty text. */
export function run(text: string, marks: AdfMark[] = []): AdfNode[] {
  return text ? [{ type: 'text', text, ...(marks.length > 0 && { marks }) }] : []
}
