import type {
  Link,
  List,
  ListItem,
  Paragraph,
  PhrasingContent,
  RootContent,
  Table,
  Text,
} from 'mdast'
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

export const isTask = ({ checked }: Pick<ListItem, 'checked'>) => typeof checked === 'boolean'

/** Numbered when it has a `start`. The items stay the same objects, which a reading knows them by. */
export function list(items: Omit<ListItem, 'type'>[], start?: number): List {
  const children = items.map((item): ListItem => Object.assign(item, { type: 'listItem' as const }))
  return { type: 'list', ordered: start !== undefined, start, spread: false, children }
}

export function listItem(children: ListItem['children'], checked?: boolean): ListItem {
  // A box is written only before text, so an empty task gets a space.
  if (checked !== undefined && children[0]?.type !== 'paragraph') {
    children.unshift({ type: 'paragraph', children: [{ type: 'html', value: ' ' }] })
  }
  return { type: 'listItem', checked, children }
}

/** The characters in a node, with a line for each block. */
export function textIn(node: RootContent): string {
  if (node.type === 'break' || node.type === 'html') return '\n'
  if ('value' in node) return node.value
  const children: RootContent[] = 'children' in node ? node.children : []
  const isLine = !/^(list|listItem|blockquote|table|tableRow)$/.test(node.type)
  return children.map(textIn).join(isLine ? '' : '\n')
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

export function onOneLine(node: PhrasingContent): PhrasingContent {
  if (node.type === 'break') return { type: 'html', value: '<br>' }
  return 'children' in node ? { ...node, children: node.children.map(onOneLine) } : node
}
