/** How Docs and Slides break a line inside a paragraph. */
export const LINE_BREAK = '\v'

/** An empty comment: it shows as nothing, and keeps two pieces of Markdown apart. */
export const SEPARATOR = '<!---->'

export interface Marks {
  bold?: boolean
  italic?: boolean
  strikethrough?: boolean
  code?: boolean
  link?: string
}

export interface Span extends Marks {
  text: string
  /** The text is Markdown already, as a footnote's reference is. */
  verbatim?: boolean
}

/** Paragraphs with the same `id` are items of one list. */
export interface List {
  id: string
  ordered: boolean
  /** The number of the first item at this depth, for reading. It is 1 by default. */
  start?: number
  depth: number
}

export interface Paragraph {
  type: 'paragraph'
  spans: Span[]
  /** A heading's level, from 1 to 6. */
  heading?: number
  list?: List
  quote?: boolean
  codeBlock?: boolean
}

export interface Table {
  type: 'table'
  /** Rows of cells. The first is the header. */
  rows: Span[][][]
}

/** Flat, as a Google document is: nesting is a property of a paragraph. */
export type Block = Paragraph | Table | { type: 'rule' } | { type: 'comment'; text: string }

export const plainText = (spans: Span[]) => spans.map(({ text }) => text).join('')

/** Splits `items` wherever the key changes. */
export function runsOf<Item, Key>(items: Item[], keyOf: (item: Item) => Key) {
  const runs: { key: Key; items: Item[] }[] = []
  for (const item of items) {
    const key = keyOf(item)
    const last = runs.at(-1)
    if (last && last.key === key) last.items.push(item)
    else runs.push({ key, items: [item] })
  }
  return runs
}
