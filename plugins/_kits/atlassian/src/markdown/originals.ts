import type { Paragraph } from 'mdast'
import type { Block, Inline } from './parse.ts'
import type { Part, Reading } from './reading.ts'

/** A part of the stored document, as its own Markdown parses. The new text is compared with that. */
export interface Original<Source> {
  node: Block
  /** Absent where the Markdown has a node that the document has not, as beside a merged cell. */
  part: Part<Source> | undefined
  children: Original<Source>[]
}

const BRANCHES = new Set(['blockquote', 'list', 'listItem', 'table', 'tableRow'])

export const blocksIn = (node: Block): Block[] =>
  BRANCHES.has(node.type) && 'children' in node ? node.children : []

/** Walks what was read together with what its Markdown parses to, and notes where they differ. */
export function originalOf<Source>(
  read: Block,
  parsed: Block,
  reading: Reading<Source>,
): Original<Source> {
  const part = reading.parts.get(read)
  const reads = part?.paragraphs ?? blocksIn(read)
  const parses =
    parsed.type === 'tableCell'
      ? groupLines(linesOf(parsed.children), reads.map(lineCount))
      : blocksIn(parsed)
  const isFaithful =
    read.type === parsed.type &&
    reads.length === parses.length &&
    (reads.length > 0 || styledText(read) === styledText(parsed))
  if (!isFaithful) part?.extras.add('formatting that Markdown cannot hold')
  const children = (isFaithful ? reads : []).flatMap((child, index) =>
    parses[index] ? originalOf(child, parses[index], reading) : [],
  )
  return { node: parsed, part, children }
}

/** Every visible character with its marks, however the marks nest. */
function styledText(root: Block): string {
  let result = ''
  let last = ''
  function visit(node: Block, marks: string[]) {
    const value = 'value' in node && node.type !== 'html' ? node.value.replace(/\s/g, '') : ''
    const own = node.type === 'link' ? node.url : node.type
    // The parser makes a link of a bare address.
    const style = [...new Set([...marks, own])].filter((mark) => mark !== value).sort()
    if (value) {
      if (style.join() !== last) result += `\0${style.join()}\0`
      last = style.join()
      result += value
    }
    if ('children' in node) for (const child of node.children) visit(child, [...marks, own])
  }
  visit(root, [])
  return result
}

export function linesOf(nodes: Inline[]): Inline[][] {
  const lines: Inline[][] = nodes.length > 0 ? [[]] : []
  for (const node of nodes) {
    if (node.type === 'break') lines.push([])
    else lines.at(-1)?.push(node)
  }
  return lines
}

export const lineCount = (node: Block) =>
  node.type === 'paragraph' ? linesOf(node.children).length : 1

/** Paragraphs of `counts` lines each, and one more for any lines that remain. */
export function groupLines(lines: Inline[][], counts: number[]): Paragraph[] {
  let start = 0
  return [...counts, lines.length].flatMap((count): Paragraph[] => {
    const group = lines.slice(start, start + count)
    start += count
    const children = group.flatMap((line): Inline[] => [{ type: 'break' }, ...line]).slice(1)
    return group.length > 0 ? [{ type: 'paragraph', children }] : []
  })
}
