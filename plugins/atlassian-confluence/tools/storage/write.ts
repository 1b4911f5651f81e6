import type { Block, Inline } from '@workbench/atlassian-kit/markdown'
import { escapeUTF8 as escapeXml } from 'entities'
import type { Code, List, ListItem, Table } from 'mdast'
import { type Kept, pieceFor, writeInline } from './write-inline.ts'

const writeBlocks = (nodes: Block[], kept: Kept) =>
  nodes.map((node) => writeBlock(node, kept)).join('')

export function writeBlock(node: Block, kept: Kept): string {
  switch (node.type) {
    case 'paragraph':
      return writeParagraph(node.children, kept)
    case 'heading':
      return `<h${node.depth}>${writeInline(node.children, kept)}</h${node.depth}>`
    case 'code':
      return writeCode(node)
    case 'thematicBreak':
      return '<hr />'
    case 'blockquote':
      return `<blockquote>${writeBlocks(node.children, kept)}</blockquote>`
    case 'list':
      return writeList(node, kept)
    case 'table':
      return writeTable(node, kept)
    default:
      throw new Error(`Unexpected Markdown node: ${node.type}`)
  }
}

/** A block that a `keep:` link brings back goes between paragraphs, never inside one. */
function writeParagraph(nodes: Inline[], kept: Kept): string {
  let xml = ''
  let line: Inline[] = []
  function endLine() {
    const inside = writeInline(line, kept).replace(/^<br \/>|<br \/>$/g, '')
    if (inside.trim()) xml += `<p>${inside}</p>`
    line = []
  }
  for (const node of nodes) {
    const piece = pieceFor(node, kept)
    if (piece?.role === 'block') {
      endLine()
      xml += piece.xml
    } else line.push(node)
  }
  endLine()
  return xml
}

function writeCode({ lang, value }: Code): string {
  const language = lang ? `<ac:parameter ac:name="language">${escapeXml(lang)}</ac:parameter>` : ''
  const cdata = `<![CDATA[${value.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`
  return `<ac:structured-macro ac:name="code">${language}<ac:plain-text-body>${cdata}</ac:plain-text-body></ac:structured-macro>`
}

const isTask = ({ checked }: ListItem) => typeof checked === 'boolean'

function writeList({ ordered, start, children: items }: List, kept: Kept): string {
  if (items.every(isTask)) return writeTasks(items, kept)
  const inside = items
    .map((item) => (isTask(item) ? writeTasks([item], kept) : writeBlocks(item.children, kept)))
    .map((item) => `<li>${item}</li>`)
    .join('')
  return ordered ? `<ol start="${start ?? 1}">${inside}</ol>` : `<ul>${inside}</ul>`
}

function writeTasks(items: ListItem[], kept: Kept): string {
  const tasks = items.map(({ checked, children }) => {
    const [first, ...rest] = children
    const body =
      first?.type === 'paragraph'
        ? writeInline(first.children, kept) + writeBlocks(rest, kept)
        : writeBlocks(children, kept)
    const status = `<ac:task-status>${checked ? 'complete' : 'incomplete'}</ac:task-status>`
    return `<ac:task>${status}<ac:task-body>${body}</ac:task-body></ac:task>`
  })
  return `<ac:task-list>${tasks.join('')}</ac:task-list>`
}

function writeTable({ children: rows }: Table, kept: Kept): string {
  const written = rows.map(({ children: cells }, index) => {
    const tag = index === 0 ? 'th' : 'td'
    return cells
      .map(({ children }) => `<${tag}>${writeParagraph(children, kept)}</${tag}>`)
      .join('')
  })
  return `<table><tbody>${written.map((row) => `<tr>${row}</tr>`).join('')}</tbody></table>`
}
