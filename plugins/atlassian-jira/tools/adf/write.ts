import { randomUUID } from 'node:crypto'
import { type Block, type Inline, text } from '@workbench/atlassian-kit/markdown'
import { ToolError } from '@workbench/plugin-sdk'
import type { List, ListItem, Table } from 'mdast'
import { type AdfNode, isInline } from './adf.ts'
import { type Kept, run, writeInline } from './write-inline.ts'

const NESTABLE = ['paragraph', 'bulletList', 'orderedList', 'codeBlock', 'mediaSingle', 'extension']

export function writeBlock(node: Block, kept: Kept): AdfNode[] {
  switch (node.type) {
    case 'paragraph':
      return writeLine({ type: 'paragraph' }, node.children, kept)
    case 'heading':
      return writeLine({ type: 'heading', attrs: { level: node.depth } }, node.children, kept)
    case 'code': {
      const attrs = node.lang ? { language: node.lang } : {}
      return [{ type: 'codeBlock', attrs, content: run(node.value) }]
    }
    case 'thematicBreak':
      return [{ type: 'rule' }]
    case 'blockquote':
      return [{ type: 'blockquote', content: writeNested(node.children, kept) }]
    case 'list':
      return [isTaskList(node) ? writeTasks(node, kept) : writeList(node, kept)]
    case 'table':
      return [writeTable(node, kept)]
    default:
      throw new Error(`Unexpected Markdown node: ${node.type}`)
  }
}

/** The line as one `shell`, or as several around the blocks that its `keep:` links bring back. */
function writeLine(shell: AdfNode, children: Inline[], kept: Kept): AdfNode[] {
  const blocks: AdfNode[] = []
  let line: AdfNode[] = []
  function endLine() {
    if (line.some((node) => node.type !== 'hardBreak' && node.text?.trim() !== '')) {
      blocks.push({ ...shell, content: line })
    }
    line = []
  }
  for (const node of writeInline(children, kept)) {
    if (isInline(node)) line.push(node)
    else {
      endLine()
      blocks.push(node)
    }
  }
  endLine()
  return blocks
}

const orEmpty = (blocks: AdfNode[]) => (blocks.length > 0 ? blocks : [{ type: 'paragraph' }])

/** A list item or a quote takes few kinds of block, so the others keep their text and lose rank. */
function writeNested(nodes: Block[], kept: Kept): AdfNode[] {
  const blocks = nodes
    .flatMap(demote)
    .flatMap((node) => (node.type === 'list' ? writeList(node, kept) : writeBlock(node, kept)))
  const misfit = blocks.find(({ type }) => !NESTABLE.includes(type))
  if (!misfit) return orEmpty(blocks)
  const message = `Jira allows no ${misfit.type} inside a list or a quote. Move it outside.`
  throw new ToolError('INVALID_ARGS', message)
}

function demote(node: Block): Block[] {
  const line = (children: Inline[]): Block => ({ type: 'paragraph', children })
  switch (node.type) {
    case 'heading':
      return [line([{ type: 'strong', children: node.children }])]
    case 'blockquote':
      return node.children.flatMap(demote)
    case 'thematicBreak':
      return [line([text('---')])]
    case 'table':
      return node.children.map((row) =>
        line(row.children.flatMap((cell) => [text(' | '), ...cell.children]).slice(1)),
      )
    default:
      return [node]
  }
}

function writeList({ ordered, start, children }: List, kept: Kept): AdfNode {
  const content = children.map((item) => ({
    type: 'listItem',
    content: writeNested(withBoxAsText(item), kept),
  }))
  if (!ordered) return { type: 'bulletList', content }
  return { type: 'orderedList', attrs: { order: start ?? 1 }, content }
}

function withBoxAsText({ checked, children }: ListItem): Block[] {
  const [first, ...rest] = children
  if (typeof checked !== 'boolean' || first?.type !== 'paragraph') return children
  return [{ ...first, children: [text(checked ? '[x] ' : '[ ] '), ...first.children] }, ...rest]
}

/** A task holds one line, followed by nothing but more tasks. */
function isTaskList(node: Block): node is List {
  if (node.type !== 'list' || node.ordered) return false
  return node.children.every(
    ({ checked, children }) => typeof checked === 'boolean' && children.slice(1).every(isTaskList),
  )
}

function writeTasks({ children: items }: List, kept: Kept): AdfNode {
  const content = items.flatMap(({ checked, children: [first, ...nested] }) => {
    const line = first?.type === 'paragraph' ? writeInline(first.children, kept) : []
    if (!line.every(isInline)) {
      const message = 'A task in Jira holds one line of text. Move its keep: link outside.'
      throw new ToolError('INVALID_ARGS', message)
    }
    const attrs = { localId: randomUUID(), state: checked ? 'DONE' : 'TODO' }
    const task = { type: 'taskItem', attrs, content: line }
    return [task, ...nested.filter(isTaskList).map((list) => writeTasks(list, kept))]
  })
  return { type: 'taskList', attrs: { localId: randomUUID() }, content }
}

function writeTable({ children: rows }: Table, kept: Kept): AdfNode {
  const content = rows.map(({ children: cells }, index) => ({
    type: 'tableRow',
    content: cells.map(({ children }) => ({
      type: index === 0 ? 'tableHeader' : 'tableCell',
      content: orEmpty(writeLine({ type: 'paragraph' }, children, kept)),
    })),
  }))
  return { type: 'table', content }
}
