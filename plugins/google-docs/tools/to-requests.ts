import {
  type Block,
  layOut,
  type Paragraph,
  type Table,
  type TextLayout,
} from '@workbench/google-kit/files'

const points = (magnitude: number) => ({ magnitude, unit: 'PT' })
const grey = (level: number) => ({ color: { rgbColor: { red: level, green: level, blue: level } } })
const LINE = { color: grey(0.75), width: points(1.5), padding: points(6), dashStyle: 'SOLID' }

const STYLES = {
  text: { spaceBelow: points(8) },
  code: { spaceBelow: points(8), shading: { backgroundColor: grey(0.95) } },
  quote: {
    spaceBelow: points(8),
    borderLeft: LINE,
    indentStart: points(24),
    indentFirstLine: points(24),
  },
  // The API cannot insert a horizontal rule.
  rule: { spaceBelow: points(8), borderBottom: LINE },
}

const INHERITED =
  'namedStyleType,alignment,indentStart,indentFirstLine,spaceBelow,shading,borderLeft,borderBottom'

/** Told from an empty paragraph by its identity. */
const RULE: Paragraph = { type: 'paragraph', spans: [] }

/**
 * The requests that write `blocks` into a tab's last paragraph, which is empty and at `start`.
 * All text goes in before any formatting, since new text takes on the look of its neighbour.
 */
export function writeRequests(blocks: Block[], start: number, tabId?: string): object[] {
  const { inserts, layouts, end } = insertBlocks(blocks, start, tabId)
  const inTab = (range: object) => ({ ...range, tabId })
  const whole = inTab({ startIndex: start, endIndex: end + 1 })

  const paragraphStyles = layouts
    .flatMap(({ paragraphs }) => paragraphs)
    .filter(({ paragraph }) => !paragraph.list)
    .map(({ range, paragraph }) => {
      const paragraphStyle = styleFor(paragraph)
      const fields = Object.keys(paragraphStyle).join(',')
      return { updateParagraphStyle: { range: inTab(range), paragraphStyle, fields } }
    })
  const textStyles = layouts
    .flatMap(({ styles }) => styles)
    .map(({ range, style, fields }) => ({
      updateTextStyle: { range: inTab(range), textStyle: style, fields },
    }))
  const bullets = layouts
    .flatMap(({ lists }) => lists)
    .map(({ range, ordered }) => {
      const bulletPreset = ordered ? 'NUMBERED_DECIMAL_ALPHA_ROMAN' : 'BULLET_DISC_CIRCLE_SQUARE'
      return { createParagraphBullets: { range: inTab(range), bulletPreset } }
    })

  const plain = { namedStyleType: 'NORMAL_TEXT' }
  return [
    ...inserts,
    { deleteParagraphBullets: { range: whole } },
    { updateParagraphStyle: { range: whole, paragraphStyle: plain, fields: INHERITED } },
    { updateTextStyle: { range: whole, textStyle: {}, fields: '*' } },
    ...paragraphStyles,
    ...textStyles,
    ...bullets.reverse(),
  ]
}

function styleFor(paragraph: Paragraph): object {
  if (paragraph === RULE) return STYLES.rule
  if (paragraph.heading) return { namedStyleType: `HEADING_${paragraph.heading}` }
  if (paragraph.codeBlock) return STYLES.code
  return paragraph.quote ? STYLES.quote : STYLES.text
}

function insertBlocks(blocks: Block[], start: number, tabId?: string) {
  const inserts: object[] = []
  const layouts: TextLayout[] = []
  let index = start

  function insertText(paragraphs: Paragraph[]): TextLayout {
    const layout = layOut(paragraphs, index)
    if (layout.text) inserts.push({ insertText: { location: { index, tabId }, text: layout.text } })
    index += layout.text.length
    return layout
  }

  // Docs puts a newline before a table. The start of the table, of each row and of each cell takes
  // one index, as do each cell's newline and the table's end.
  function insertTable({ rows }: Table) {
    const size = { rows: rows.length, columns: rows[0]?.length }
    inserts.push({ insertTable: { location: { index, tabId }, ...size } })
    index += 2
    for (const [number, row] of rows.entries()) {
      index += 1
      for (const cell of row) {
        index += 1
        const spans = number === 0 ? cell.map((span) => ({ ...span, bold: true })) : cell
        layouts.push({ ...insertText([{ type: 'paragraph', spans }]), paragraphs: [] })
        index += 1
      }
    }
    index += 1
  }

  let pending: Paragraph[] = []
  for (const block of blocks) {
    if (block.type !== 'table') {
      pending.push(asParagraph(block))
      continue
    }
    layouts.push(insertText(pending))
    insertTable(block)
    pending = []
  }
  layouts.push(insertText(pending))
  return { inserts, layouts, end: index }
}

function asParagraph(block: Exclude<Block, Table>): Paragraph {
  if (block.type === 'rule') return RULE
  if (block.type === 'paragraph') return block
  return { type: 'paragraph', spans: [{ text: `<!-- ${block.text} -->` }] }
}
