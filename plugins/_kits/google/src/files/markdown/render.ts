import {
  type Block,
  LINE_BREAK,
  type List,
  type Paragraph,
  plainText,
  runsOf,
  type Table,
} from './blocks.ts'
import { fenceFor, renderSpans } from './render-spans.ts'

const INDENT = '    '

export function toMarkdown(blocks: Block[]): string {
  // The last number given at each depth. A list counts on after an interruption.
  const counts = new Map<string, number[]>()
  const parts = runsOf(blocks, kindOf).flatMap(({ key, items }) => {
    const paragraphs = items.filter((block) => block.type === 'paragraph')
    if (key === 'code') return codeBlock(paragraphs)
    return key === 'list' ? listBlock(paragraphs, counts) : items.map(singleBlock)
  })
  return parts.filter(Boolean).join('\n\n')
}

function kindOf(block: Block) {
  if (block.type !== 'paragraph') return 'single'
  if (block.list) return 'list'
  return block.codeBlock ? 'code' : 'single'
}

function singleBlock(block: Block): string {
  if (block.type === 'rule') return '---'
  if (block.type === 'comment') return `<!-- ${block.text.replaceAll('-->', '--\\>')} -->`
  if (block.type === 'table') return tableBlock(block)
  const prefix = block.quote ? '> ' : ''
  const text = paragraphText(block, prefix)
  return text && prefix + text
}

/** `prefix` starts each line after the first. */
function paragraphText({ spans, heading }: Paragraph, prefix: string): string {
  const text = renderSpans(spans).trim()
  if (text && heading) {
    // Markdown drops the `#` signs that end a heading.
    const line = text.replaceAll(LINE_BREAK, '<br>').replace(/(?<=^|\s)#+$/, '\\$&')
    return `${'#'.repeat(heading)} ${line}`
  }
  return text.split(LINE_BREAK).map(escapeStart).join(`\\\n${prefix}`)
}

/** Keeps a line of text from reading as a heading, quote, list item, rule or table. */
function escapeStart(line: string): string {
  return line
    .trimStart()
    .replace(/^(?:#{1,6}(?=\s|$)|>|[-+](?=\s|$)|[-=|:](?=[-=|:\s]*$))/, '\\$&')
    .replace(/^(\d+)([.)](?:\s|$))/, '$1\\$2')
}

function codeBlock(paragraphs: Paragraph[]): string {
  const lines = paragraphs.map(({ spans }) => plainText(spans).replaceAll(LINE_BREAK, '\n'))
  const code = lines.join('\n').trimEnd()
  const fence = fenceFor(code, 3)
  return code && `${fence}\n${code}\n${fence}`
}

function listBlock(paragraphs: Paragraph[], counts: Map<string, number[]>): string {
  const lines: string[] = []
  // Markdown cannot skip a level, so an item is indented by the levels in use above it.
  let above: List[] = []
  for (const paragraph of paragraphs) {
    if (!paragraph.list) continue
    const { id, depth, ordered, start = 1 } = paragraph.list
    const numbers = (counts.get(id) ?? []).slice(0, depth + 1)
    numbers[depth] = (numbers[depth] ?? start - 1) + 1
    counts.set(id, numbers)

    if (depth === 0 && above[0] && above[0].id !== id) lines.push('')
    above = above.filter((item) => item.depth < depth)
    const indent = INDENT.repeat(above.length)
    const marker = ordered ? `${numbers[depth]}. ` : '- '
    lines.push(indent + marker + paragraphText(paragraph, indent + ' '.repeat(marker.length)))
    above.push(paragraph.list)
  }
  return lines.join('\n')
}

function tableBlock({ rows }: Table): string {
  const width = Math.max(0, ...rows.map((row) => row.length))
  const [header = [], ...body] = rows.map((row) =>
    Array.from({ length: width }, (_, column) =>
      renderSpans(row[column] ?? [])
        .trim()
        .replaceAll('|', '\\|')
        .replaceAll(LINE_BREAK, '<br>'),
    ),
  )
  const lines = [header, header.map(() => '---'), ...body]
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
