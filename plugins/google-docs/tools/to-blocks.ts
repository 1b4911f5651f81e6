import { type Block, LINE_BREAK, plainText, type Span, spanOf } from '@workbench/google-kit/files'
import type { Border, DocParagraph, Inline, Picture, Segment, TabContent } from './document.ts'

const UNNUMBERED = [undefined, 'GLYPH_TYPE_UNSPECIFIED', 'NONE']

/** The API gives U+E907 for what it cannot describe: a dropdown, or either end of a code block. */
const UNKNOWN = '\uE907'
const UNREADABLE = '(unreadable chip)'

/** The body, then the footnotes, page headers and page footers. */
export function tabBlocks(tab: TabContent): Block[] {
  const margin = (label: string, segments: Record<string, Segment> = {}): Block[] => {
    const blocks = Object.values(segments).flatMap((segment) => segmentBlocks(segment, tab))
    return plainText(joinBlocks(blocks)).trim() ? [{ type: 'comment', text: label }, ...blocks] : []
  }
  return [
    ...segmentBlocks(tab.body, tab),
    ...footnoteBlocks(tab),
    ...margin('Page header', tab.headers),
    ...margin('Page footer', tab.footers),
  ]
}

/** Every paragraph in order, those in tables included. */
export function paragraphsIn({ content = [] }: Segment): (Range & { paragraph: DocParagraph })[] {
  return content.flatMap(({ startIndex = 0, endIndex = 0, paragraph, table }) => {
    if (paragraph) return [{ startIndex, endIndex, paragraph }]
    return (table?.tableRows ?? []).flatMap((row) => (row.tableCells ?? []).flatMap(paragraphsIn))
  })
}

interface Range {
  startIndex: number
  endIndex: number
}

function segmentBlocks({ content = [] }: Segment, tab: TabContent): Block[] {
  return content.flatMap(({ paragraph, table, tableOfContents }, index): Block[] => {
    if (paragraph) return paragraphBlocks(paragraph, tab, content[index - 1]?.paragraph)
    if (!table) return segmentBlocks(tableOfContents ?? {}, tab)
    const rows = (table.tableRows ?? []).map(({ tableCells = [] }) =>
      tableCells.map((cell) => joinBlocks(segmentBlocks(cell, tab))),
    )
    return [{ type: 'table', rows }]
  })
}

/** For a cell or a footnote, where Markdown has room for lines but not for blocks. */
function joinBlocks(blocks: Block[]): Span[] {
  const lines = blocks.flatMap((block) => {
    if (block.type === 'table') return block.rows.flat()
    if (block.type !== 'paragraph') return []
    return [block.list ? [{ text: '• ' }, ...block.spans] : block.spans]
  })
  return lines.flatMap((spans, index) => (index > 0 ? [{ text: LINE_BREAK }, ...spans] : spans))
}

const inlineSpans = (paragraph: DocParagraph | undefined, tab: TabContent) =>
  (paragraph?.elements ?? []).map((inline) => inlineSpan(inline, tab))

function isCode(spans: Span[]): boolean {
  const written = spans.filter(({ text }) => text.replaceAll(UNKNOWN, ''))
  return written.length > 0 && written.every(({ code }) => code)
}

/** A mark in a line of code, or right after one, belongs to a code block. Any other is a chip. */
function spansOf(paragraph: DocParagraph, tab: TabContent, previous?: DocParagraph): Span[] {
  const spans = inlineSpans(paragraph, tab)
  if (!spans.some(({ text }) => text.includes(UNKNOWN))) return spans
  const endsCode = spans[0]?.text.startsWith(UNKNOWN) && isCode(inlineSpans(previous, tab))
  const shown = isCode(spans) ? '' : UNREADABLE
  return spans.map((span, index) => {
    const text = span.text.slice(endsCode && index === 0 ? 1 : 0)
    return { ...span, text: text.replaceAll(UNKNOWN, shown) }
  })
}

function paragraphBlocks(
  paragraph: DocParagraph,
  tab: TabContent,
  previous?: DocParagraph,
): Block[] {
  const { elements = [], paragraphStyle: style = {}, bullet, positionedObjectIds = [] } = paragraph
  const floating = positionedObjectIds.map((id) =>
    pictureSpan(tab.positionedObjects?.[id]?.positionedObjectProperties?.embeddedObject),
  )
  const spans = [...spansOf(paragraph, tab, previous), ...floating]
  const written = spans.filter(({ text }) => text)
  const heading = headingLevel(style.namedStyleType)
  const block: Block = {
    type: 'paragraph',
    spans,
    heading,
    list: bullet && listOf(bullet, tab),
    quote: isDrawn(style.borderLeft),
    // An empty line has only the font of its newline to go by.
    codeBlock:
      !heading && (written.length > 0 ? written : spans).every(({ code, link }) => code && !link),
  }
  const hasRule =
    elements.some(({ horizontalRule }) => horizontalRule) ||
    (written.length === 0 && isDrawn(style.borderBottom))
  return hasRule ? [block, { type: 'rule' }] : [block]
}

const isDrawn = (border?: Border) => Boolean(border?.width?.magnitude)

function headingLevel(namedStyle = ''): number | undefined {
  if (namedStyle === 'TITLE') return 1
  return Number(/^HEADING_(\d)$/.exec(namedStyle)?.[1]) || undefined
}

function listOf(
  { listId, nestingLevel = 0 }: NonNullable<DocParagraph['bullet']>,
  tab: TabContent,
) {
  const level = tab.lists?.[listId]?.listProperties?.nestingLevels?.[nestingLevel]
  const ordered = !UNNUMBERED.includes(level?.glyphType)
  return { id: listId, depth: nestingLevel, ordered, start: level?.startNumber }
}

function inlineSpan(inline: Inline, tab: TabContent): Span {
  const { textRun, person, richLink, footnoteReference, inlineObjectElement } = inline
  if (textRun) return spanOf({ content: textRun.content, style: textRun.textStyle })
  if (footnoteReference) return { text: `[^${footnoteReference.footnoteNumber}]`, verbatim: true }
  if (person) {
    const { name, email } = person.personProperties ?? {}
    return { text: name ?? email ?? '', link: email && `mailto:${email}` }
  }
  if (richLink) {
    const { title, uri } = richLink.richLinkProperties ?? {}
    return { text: title ?? uri ?? '', link: uri }
  }
  if (inlineObjectElement) {
    const object = tab.inlineObjects?.[inlineObjectElement.inlineObjectId]
    return pictureSpan(object?.inlineObjectProperties?.embeddedObject)
  }
  if (inline.equation) return { text: '(equation)' }
  if (inline.horizontalRule || inline.pageBreak || inline.columnBreak || inline.autoText) {
    return { text: '' }
  }
  return { text: inline.dateElement?.dateElementProperties?.displayText ?? UNREADABLE }
}

/** A picture's own URL is left out: it lets anyone who holds it read as this user. */
function pictureSpan({ title, description }: Picture = {}): Span {
  const label = (description || title)?.replace(/\s+/g, ' ')
  return { text: label ? `(image: ${label})` : '(image)' }
}

function footnoteBlocks(tab: TabContent): Block[] {
  return paragraphsIn(tab.body)
    .flatMap(({ paragraph }) => paragraph.elements ?? [])
    .flatMap(({ footnoteReference }) => footnoteReference ?? [])
    .map(({ footnoteId, footnoteNumber }) => {
      const note = joinBlocks(segmentBlocks(tab.footnotes?.[footnoteId] ?? {}, tab))
      return {
        type: 'paragraph',
        spans: [{ text: `[^${footnoteNumber}]:`, verbatim: true }, ...note],
      }
    })
}
