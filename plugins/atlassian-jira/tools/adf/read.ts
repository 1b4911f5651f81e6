import {
  createReading,
  type Inline,
  list,
  paragraph,
  type Reading,
  table,
  text,
  tidy,
} from '@workbench/atlassian-kit/markdown'
import type { BlockContent, Heading, ListItem } from 'mdast'
import { type AdfNode, attr, isInline, plainText } from './adf.ts'
import { keep, noteMarks, readInline } from './read-inline.ts'

type AdfReading = Reading<AdfNode>

export function readAdf(document: AdfNode | null | undefined): AdfReading {
  const reading = createReading<AdfNode>()
  for (const node of document?.content ?? []) reading.add(node, readBlock(node, reading))
  return reading
}

function readBlocks(nodes: AdfNode[] = [], reading: AdfReading): BlockContent[] {
  return nodes.flatMap((node) => readBlock(node, reading) ?? [])
}

function readBlock(node: AdfNode, reading: AdfReading): BlockContent | undefined {
  const { type, content = [], marks = [] } = node
  noteMarks(marks, reading)
  switch (type) {
    case 'paragraph': {
      const read = paragraph(readInline(content, reading))
      return read.children.length > 0 ? read : undefined
    }
    case 'heading': {
      const depth = Number(attr(node, 'level')) as Heading['depth']
      return { type, depth, children: tidy(readInline(content, reading)) }
    }
    case 'codeBlock':
      return { type: 'code', lang: attr(node, 'language') || null, value: plainText(node) }
    case 'rule':
      return { type: 'thematicBreak' }
    case 'blockquote':
      return { type, children: readBlocks(content, reading) }
    case 'bulletList':
    case 'orderedList': {
      const items = content.map((item) => ({ children: readBlocks(item.content, reading) }))
      return list(items, type === 'orderedList' ? Number(attr(node, 'order') || 1) : undefined)
    }
    case 'taskList':
      return readTasks(content, reading)
    case 'table':
      return readTable(content, reading)
    case 'panel':
    case 'expand':
    case 'nestedExpand': {
      reading.note(type === 'panel' ? 'a panel' : 'an expander')
      const title = attr(node, 'panelType') || attr(node, 'title')
      const label = title ? [paragraph([{ type: 'strong', children: [text(title)] }])] : []
      return { type: 'blockquote', children: [...label, ...readBlocks(content, reading)] }
    }
    default:
      return paragraph([keep(node, reading)])
  }
}

/** ADF puts a nested task list after its parent task, and Markdown inside it. */
function readTasks(nodes: AdfNode[], reading: AdfReading) {
  const items: Omit<ListItem, 'type'>[] = []
  for (const node of nodes) {
    const content = node.content ?? []
    if (node.type === 'taskList') {
      if (items.length === 0) items.push({ children: [] })
      items.at(-1)?.children.push(readTasks(content, reading))
      continue
    }
    const children = content.every(isInline)
      ? [paragraph(readInline(content, reading))]
      : readBlocks(content, reading)
    items.push({ checked: attr(node, 'state') === 'DONE', children })
  }
  return list(items)
}

function readTable(rows: AdfNode[], reading: AdfReading) {
  const read = rows.map(({ content: cells = [] }, index) =>
    cells.map((cell) => {
      const { colspan = 1, rowspan = 1, background, colwidth } = cell.attrs ?? {}
      if ((cell.type === 'tableHeader') !== (index === 0)) reading.note('the table’s header layout')
      if (colspan !== 1 || rowspan !== 1) reading.note('merged cells')
      if (background || colwidth) reading.note('cell colours or widths')
      return readCell(cell.content ?? [], reading)
    }),
  )
  return table(read)
}

function readCell(blocks: AdfNode[], reading: AdfReading): Inline[] {
  return blocks.flatMap((block): Inline[] => {
    if (block.type !== 'paragraph') return [{ type: 'break' }, keep(block, reading)]
    noteMarks(block.marks ?? [], reading)
    return [{ type: 'break' }, ...readInline(block.content ?? [], reading)]
  })
}
