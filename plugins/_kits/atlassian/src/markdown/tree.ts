import type { Token } from 'markdown-it'
import type { BlockContent, Heading, ListItem, PhrasingContent } from 'mdast'
import { isTask, link, list, text } from './nodes.ts'
import { joinNeighbours } from './tidy.ts'

/** A token of markdown-it, with those between it and its closing token. */
export interface Branch {
  token: Token
  children: Branch[]
}

const SPANS = { strong: 'strong', em: 'emphasis', s: 'delete' } as const

export const toBlocks = (branches: Branch[]) => branches.map(toBlock).flatMap(separateTasks)

/** A list in Jira or Confluence holds either tasks or bullets, so a mixed one becomes several. */
function separateTasks(block: BlockContent): BlockContent[] {
  if (block.type !== 'list' || block.ordered) return [block]
  const runs: ListItem[][] = []
  for (const item of block.children) {
    const run = runs.at(-1)
    if (run?.[0] && isTask(run[0]) === isTask(item)) run.push(item)
    else runs.push([item])
  }
  return runs.map((items) => list(items))
}

function toBlock({ token, children }: Branch): BlockContent {
  switch (token.tag) {
    case 'p':
      return { type: 'paragraph', children: toInlines(children) }
    case 'code': {
      const [lang] = token.info.trim().split(/\s/)
      return { type: 'code', lang: lang || null, value: token.content.replace(/\n$/, '') }
    }
    case 'hr':
      return { type: 'thematicBreak' }
    case 'blockquote':
      return { type: 'blockquote', children: toBlocks(children) }
    case 'ul':
      return list(children.map(toItem))
    case 'ol':
      return list(children.map(toItem), Number(token.attrGet('start') ?? 1))
    case 'table': {
      const rows = children.flatMap((section) => section.children)
      return {
        type: 'table',
        children: rows.map((row) => ({
          type: 'tableRow',
          children: row.children.map((it) => ({
            type: 'tableCell',
            children: toInlines(it.children),
          })),
        })),
      }
    }
    default: {
      const depth = Number(token.tag.slice(1)) as Heading['depth']
      return { type: 'heading', depth, children: toInlines(children) }
    }
  }
}

function toItem({ children }: Branch): Omit<ListItem, 'type'> {
  const start = children[0]?.token.tag === 'p' ? children[0].children[0]?.token : undefined
  const box = start?.type === 'text' ? /^\[([ x])\](?: +|$)/i.exec(start.content) : null
  if (start && box) start.content = start.content.slice(box[0].length)
  return { checked: box && box[1] !== ' ', children: toBlocks(children) }
}

function toInlines(branches: Branch[]): PhrasingContent[] {
  return joinNeighbours(branches.flatMap(toInline))
}

function toInline({ token, children }: Branch): PhrasingContent[] {
  const { type, tag, content } = token
  if (tag === 'strong' || tag === 'em' || tag === 's') {
    return [{ type: SPANS[tag], children: toInlines(children) }]
  }
  switch (type) {
    case 'link_open':
      return [link(String(token.attrGet('href')), toInlines(children))]
    case 'image': {
      const alt = (token.children ?? []).map((part) => part.content).join('')
      return [{ type: 'image', url: String(token.attrGet('src')), alt }]
    }
    case 'code_inline':
      return [{ type: 'inlineCode', value: content }]
    case 'hardbreak':
      return [{ type: 'break' }]
    case 'softbreak':
      return [text('\n')]
    default:
      return content
        .split(/(<br ?\/?>)/i)
        .filter(Boolean)
        .map((part) => (/^<br ?\/?>$/i.test(part) ? { type: 'break' } : text(part)))
  }
}
