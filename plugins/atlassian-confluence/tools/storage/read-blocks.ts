import { type Inline, list, paragraph, table, tidy } from '@workbench/atlassian-kit/markdown'
import type { BlockContent, Heading } from 'mdast'
import { isMacro, parametersOf } from './describe.ts'
import { keep, noteStyle, readInline, type StorageReading } from './read-inline.ts'
import { childrenNamed, type Element, elementsIn, isElement, textOf, type XmlNode } from './xml.ts'

const BLOCK_NAME =
  /^(p|h[1-6]|[uo]l|table|blockquote|hr|pre|div|ac:(task-list|layout.*|structured-macro|macro|image|adf-extension))$/

/** Each block as its element, and each run of text between blocks as a list of nodes. */
export function groupBlocks(nodes: XmlNode[]): (Element | XmlNode[])[] {
  const groups: (Element | XmlNode[])[] = []
  // Amid bare text, a macro or a picture is part of the line.
  const hasText = nodes.some((node) => !isElement(node) && node.text.trim() !== '')
  for (const node of nodes) {
    const last = groups.at(-1)
    const isInLine = !isElement(node) || (hasText && /^ac:(image|.*macro)$/.test(node.name))
    if (!isInLine && BLOCK_NAME.test(node.name)) groups.push(node)
    else if (Array.isArray(last)) last.push(node)
    else groups.push([node])
  }
  return groups
}

function readBlocks(nodes: XmlNode[], reading: StorageReading): BlockContent[] {
  return groupBlocks(nodes).flatMap((group) => readBlock(group, reading) ?? [])
}

export function readBlock(
  block: Element | XmlNode[],
  reading: StorageReading,
): BlockContent | undefined {
  if (Array.isArray(block)) {
    const line = paragraph(readInline(block, reading))
    return line.children.length > 0 ? line : undefined
  }
  const { name, attributes, children } = block
  noteStyle(block, reading)
  if (/^h[1-6]$/.test(name)) {
    const depth = Number(name[1]) as Heading['depth']
    return { type: 'heading', depth, children: tidy(readInline(children, reading)) }
  }
  if (isMacro(block) && attributes['ac:name'] === 'code') return readCode(block, reading)
  switch (name) {
    case 'p':
      return readBlock(children, reading)
    case 'hr':
      return { type: 'thematicBreak' }
    case 'blockquote':
      return { type: 'blockquote', children: readBlocks(children, reading) }
    case 'ul':
    case 'ol':
      return readList(block, reading)
    case 'ac:task-list':
      return readTasks(block, reading)
    case 'table':
      return readTable(block, reading)
    default:
      return paragraph([keep(block, 'block', reading)])
  }
}

function readCode(macro: Element, reading: StorageReading): BlockContent {
  let lang: string | undefined
  for (const parameter of parametersOf(macro)) {
    const name = parameter.attributes['ac:name'] ?? ''
    if (name === 'language') lang = textOf(parameter)
    // The editor gives every code block a width.
    else if (!name.startsWith('breakout')) reading.note(`the code block’s ${name}`)
  }
  return { type: 'code', lang, value: textOf(childrenNamed(macro, 'ac:plain-text-body')[0]) }
}

function readList({ name, attributes, children }: Element, reading: StorageReading) {
  const items = children.filter(isElement).map((item) => {
    noteStyle(item, reading)
    return { children: readBlocks(item.name === 'li' ? item.children : [item], reading) }
  })
  return list(items, name === 'ol' ? Number(attributes.start ?? 1) : undefined)
}

function readTasks({ children }: Element, reading: StorageReading) {
  const items = children.filter(isElement).map((task) => {
    if (task.name !== 'ac:task') return { children: readBlocks([task], reading) }
    const [status] = childrenNamed(task, 'ac:task-status')
    const [body] = childrenNamed(task, 'ac:task-body')
    const checked = textOf(status).trim() === 'complete'
    return { checked, children: readBlocks(body?.children ?? [], reading) }
  })
  return list(items)
}

function readTable(element: Element, reading: StorageReading) {
  const sections = [element, ...childrenNamed(element, 'thead', 'tbody', 'tfoot')]
  const rows = sections.flatMap((section) => childrenNamed(section, 'tr'))
  const columns = elementsIn(childrenNamed(element, 'colgroup'))
  if (columns.some(({ attributes }) => attributes.style)) reading.note('column widths')
  if (childrenNamed(element, 'caption').length > 0) reading.note('the table’s caption')

  const read = rows.map((row, index) =>
    childrenNamed(row, 'th', 'td').map((cell) => {
      const { colspan = '1', rowspan = '1' } = cell.attributes
      if (colspan !== '1' || rowspan !== '1') reading.note('merged cells')
      if ((cell.name === 'th') !== (index === 0)) reading.note('the table’s header layout')
      noteStyle(cell, reading)
      return groupBlocks(cell.children).flatMap((block) => readCellLine(block, reading))
    }),
  )
  return read.flat().length > 0 ? table(read) : paragraph([keep(element, 'block', reading)])
}

function readCellLine(block: Element | XmlNode[], reading: StorageReading): Inline[] {
  if (!Array.isArray(block) && block.name !== 'p') {
    return [{ type: 'break' }, keep(block, 'block', reading)]
  }
  const line = readBlock(block, reading)
  return line?.type === 'paragraph' ? [{ type: 'break' }, ...line.children] : []
}
