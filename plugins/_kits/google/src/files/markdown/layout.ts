import { type Paragraph, plainText, runsOf } from './blocks.ts'
import { styleOf, type TextStyle } from './text-style.ts'

/** In UTF-16 code units, as both Google and JavaScript count. */
interface Range {
  startIndex: number
  endIndex: number
}

export interface ListRange {
  range: Range
  ordered: boolean
}

export interface TextLayout {
  /** Without the last newline, which the paragraph that receives the text already has. */
  text: string
  paragraphs: { range: Range; paragraph: Paragraph }[]
  styles: { range: Range; style: TextStyle; fields: string }[]
  /** Apply these last, and from the last to the first: making a list removes its leading tabs. */
  lists: ListRange[]
}

/** The text to insert at `start`, and the ranges to format once it is there. */
export function layOut(paragraphs: Paragraph[], start: number): TextLayout {
  const lines: string[] = []
  const placed: TextLayout['paragraphs'] = []
  const styles: TextLayout['styles'] = []
  let index = start
  for (const paragraph of paragraphs) {
    const startIndex = index
    // Google reads an item's depth from its leading tabs.
    const tabs = '\t'.repeat(paragraph.list?.depth ?? 0)
    lines.push(tabs + plainText(paragraph.spans))
    index += tabs.length
    for (const span of paragraph.spans) {
      const range = { startIndex: index, endIndex: index + span.text.length }
      const style = styleOf(span)
      const fields = Object.keys(style).join(',')
      if (fields && span.text) styles.push({ range, style, fields })
      index = range.endIndex
    }
    index += 1
    placed.push({ range: { startIndex, endIndex: index }, paragraph })
  }
  return { text: lines.join('\n'), paragraphs: placed, styles, lists: listRanges(placed) }
}

function listRanges(placed: TextLayout['paragraphs']): ListRange[] {
  return runsOf(placed, ({ paragraph }) => paragraph.list?.id).flatMap(({ items }) => {
    const [first] = items
    const last = items.at(-1)
    if (!first?.paragraph.list || !last) return []
    // Overlapping a paragraph is enough, and Slides refuses a range over its final newline.
    const endIndex = Math.max(last.range.endIndex - 1, last.range.startIndex + 1)
    const range = { startIndex: first.range.startIndex, endIndex }
    return [{ range, ordered: first.paragraph.list.ordered }]
  })
}
