import type { Paragraph, Table, TableCell } from 'mdast'
import { isTask, textIn } from './nodes.ts'
import { blocksIn, groupLines, lineCount, linesOf, type Original } from './originals.ts'
import { type Likeness, pair } from './pair.ts'
import type { Block } from './parse.ts'
import type { Part } from './reading.ts'

/** One block, list item, row or cell of the new document. */
export interface Step<Source> {
  node: Block
  /** Set if it is unchanged: these take its place. */
  sources?: Source[]
  /** Set if it was edited: it goes in the frame of `source`, whose content was `parts`. */
  earlier?: { source: Source; parts: Source[] }
  /** The steps of the blocks inside it. A cell's are paragraphs. */
  children: Step<Source>[]
  /** For each column of an edited table, which one it was. */
  columns?: (number | undefined)[]
}

/** Blocks of one kind differ only in content, so the frame of one suits the other. */
function kindOf(node: Block): string {
  switch (node.type) {
    case 'heading':
      return `heading ${node.depth}`
    case 'code':
      return `code ${node.lang}`
    case 'list':
      return node.children.every(isTask) ? 'tasks' : `list ${node.start}`
    case 'listItem':
      return isTask(node) ? 'task' : 'item'
    default:
      return node.type
  }
}

export function likenessOf(node: Block): Likeness {
  // An item stays itself when it is ticked, or when the items under it change.
  const content = node.type === 'listItem' ? node.children.slice(0, 1) : [node]
  const kind = kindOf(node)
  return { kind, key: kind + JSON.stringify(content), text: content.map(textIn).join(' ') }
}

const isEqual = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)

function partners<Source>(originals: Original<Source>[], nodes: Block[]) {
  const before = originals.map(({ node }) => likenessOf(node))
  return pair(before, nodes.map(likenessOf)).map((index) => originals[index ?? -1])
}

/** Plans the steps of `nodes`, which replace `originals`. `used` says how each part lives on. */
export function createPlanner<Source>(originals: Original<Source>[], nodes: Block[]) {
  const used = new Map<Part<Source>, 'whole' | 'frame'>()
  // Items are paired across lists, so that a task that is indented or moved keeps its id.
  const newItems = itemsIn(nodes, blocksIn, (node) => node)
  const oldItems = itemsIn(
    originals,
    ({ children }) => children,
    ({ node }) => node,
  )
  const items = new Map(partners(oldItems, newItems).map((item, index) => [newItems[index], item]))

  function plan(node: Block, candidate?: Original<Source>): Step<Source> {
    const original = candidate?.part?.fits?.(node) === false ? undefined : candidate
    if (node.type === 'table') return planTable(node, original)
    const olds = original?.children ?? []
    const blocks = node.type === 'tableCell' ? paragraphsOf(node, olds) : blocksIn(node)
    const paired =
      node.type === 'list' ? blocks.map((item) => items.get(item)) : partners(olds, blocks)
    const children = blocks.map((block, index) => plan(block, paired[index]))
    return stepOf(node, original, children)
  }

  function planTable(node: Table, original?: Original<Source>): Step<Source> {
    const oldRows = original?.children ?? []
    const rows = partners(oldRows, node.children)
    const columns = pair(columnsOf(oldRows.map((row) => row.node)), columnsOf(node.children))
    if (original && !keepsMerges(oldRows, node, rows, columns)) return planTable(node)
    const children = node.children.map((row, index) => {
      const cells = row.children.flatMap((cell, column) => {
        const old = rows[index]?.children[columns[column] ?? -1]
        return old && !old.part ? [] : plan(cell, old)
      })
      return stepOf(row, rows[index], cells)
    })
    return { ...stepOf(node, original, children), columns }
  }

  function stepOf(node: Block, original: Original<Source> | undefined, children: Step<Source>[]) {
    const part = original?.part
    if (!part) return { node, children }
    const parts = original.children.flatMap((child) => (child.part ? [child.part.source] : []))
    const inside = children.flatMap(({ sources = [] }) => sources)
    const isUnchanged =
      parts.every((source, index) => source === inside[index]) && isEqual(node, original.node)
    used.set(part, isUnchanged ? 'whole' : 'frame')
    if (isUnchanged) return { node, children, sources: [part.source] }
    return { node, children, earlier: { source: part.source, parts } }
  }

  return { plan, used }
}

function itemsIn<Tree>(
  trees: Tree[],
  childrenOf: (tree: Tree) => Tree[],
  nodeOf: (tree: Tree) => Block,
): Tree[] {
  return trees.flatMap((tree) => [
    ...(nodeOf(tree).type === 'listItem' ? [tree] : []),
    ...itemsIn(childrenOf(tree), childrenOf, nodeOf),
  ])
}

function columnsOf(rows: Block[]): Likeness[] {
  const grid = rows.map(blocksIn)
  return (grid[0] ?? []).map((header, column) => ({
    ...likenessOf(header),
    text: grid.map((cells) => (cells[column] ? textIn(cells[column]) : '')).join(' '),
  }))
}

/** Merged cells hold while their rows and columns stay together, and the covered places empty. */
function keepsMerges<Source>(
  oldRows: Original<Source>[],
  table: Table,
  rows: (Original<Source> | undefined)[],
  columns: (number | undefined)[],
): boolean {
  const places = new Map(rows.map((row, index) => [row, index]))
  return oldRows.every((old, index) => {
    if (old.children.every(({ part }) => part)) return true
    const place = places.get(old)
    if (place === undefined) return !old.part?.isJoinedAbove
    if (old.part?.isJoinedAbove && rows[place - 1] !== oldRows[index - 1]) return false
    const cells = table.children[place]?.children ?? []
    return old.children.every(
      ({ part }, column) => columns[column] === column && (part || !cells[column]?.children.length),
    )
  })
}

/** `<br>` stands both for a line break and for the end of a paragraph, so the old cell decides. */
function paragraphsOf<Source>(cell: TableCell, olds: Original<Source>[]): Paragraph[] {
  const lines = linesOf(cell.children)
  const counts = olds.map(({ node }) => lineCount(node))
  const growth = lines.length - counts.reduce((sum, count) => sum + count, 0)
  if (growth === 0) return groupLines(lines, counts)

  // The paragraphs at either end that are unchanged stay whole.
  const isAt = (index: number, line: number) =>
    isEqual(groupLines(lines.slice(line, line + (counts[index] ?? 0)), []), [olds[index]?.node])
  let [first, last, start, end] = [0, olds.length, 0, lines.length]
  while (first < last && isAt(first, start)) start += counts[first++] ?? 0
  while (last > first) {
    const line = end - (counts[last - 1] ?? 0)
    if (line < start || !isAt(last - 1, line)) break
    end = line
    last--
  }
  const middle = last - first > 1 ? lines.slice(start, end).map(() => 1) : [end - start]
  return groupLines(lines, [...counts.slice(0, first), ...middle, ...counts.slice(last)])
}
