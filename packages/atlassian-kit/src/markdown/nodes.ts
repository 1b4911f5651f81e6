import type { Link, List, ListItem, Paragraph, PhrasingContent, Table, Text } from 'mdast'
import { tidy } from './tidy.ts'

export const text = (value: string): Text => ({ type: 'text', value })

export const link = (url: string, children: PhrasingContent[]): Link => ({
  type: 'link',
  url,
  children,
})

export const paragraph = (children: PhrasingContent[]): Paragraph => ({
  type: 'paragraph',
  children: tidy(children),
})

/** Numbered when it has a `start`. */
export function list(items: Omit<ListItem, 'type'>[], start?: number): List {
  const children = items.map((item): ListItem => ({ type: 'listItem', spread: false, ...item }))
  return { type: 'list', ordered: start !== undefined, start, spread: false, children }
}

/** A row of Markdown is one line, so each break in a cell becomes `<br>`. */
export function table(rows: PhrasingContent[][][]): Table {
  return {
    type: 'table',
    children: rows.map((cells) => ({
      type: 'tableRow',
      children: cells.map((cell) => ({ type: 'tableCell', children: tidy(cell).map(onOneLine) })),
    })),
  }
}

function onOneLine(node: PhrasingContent): PhrasingContent {
  if (node.type === 'break') return { type: 'html', value: '<br>' }
  return 'children' in node ? { ...node, children: node.children.map(onOneLine) } : node
}
