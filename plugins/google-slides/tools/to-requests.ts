import {
  layOut,
  type Paragraph,
  plainText,
  type Span,
  type Table,
} from '@workbench/google-kit/files'
import type { Slide } from './deck.ts'

/** Google's predefined layouts, with the types of their placeholders. */
const LAYOUTS = {
  cover: { name: 'TITLE', title: 'CENTERED_TITLE', body: 'SUBTITLE' },
  titleOnly: { name: 'TITLE_ONLY', title: 'TITLE', body: undefined },
  standard: { name: 'TITLE_AND_BODY', title: 'TITLE', body: 'BODY' },
}
const MAX_SUBTITLE_LENGTH = 120

interface TextTarget {
  objectId: string
  cellLocation?: { rowIndex: number; columnIndex: number }
}

const inBold = (spans: Span[]) => spans.map((span) => ({ ...span, bold: true }))

/** `opensDeck` lets a heading with a short line under it become the cover. */
export function slideRequests(slide: Slide, opensDeck: boolean): object[] {
  const { id, title, body, table } = slide
  const layout = layoutFor(slide, opensDeck)
  const placeholders = [
    { type: layout.title, objectId: `${id}-title`, paragraphs: title ? [title] : [] },
    { type: layout.body, objectId: `${id}-body`, paragraphs: body.map(asBodyText) },
  ].filter(({ type }) => type)

  const createSlide = {
    objectId: id,
    slideLayoutReference: { predefinedLayout: layout.name },
    placeholderIdMappings: placeholders.map(({ type, objectId }) => ({
      layoutPlaceholder: { type, index: 0 },
      objectId,
    })),
  }
  return [
    { createSlide },
    ...placeholders.flatMap(({ objectId, paragraphs }) => textRequests({ objectId }, paragraphs)),
    ...(table ? tableRequests(id, table) : []),
  ]
}

function layoutFor({ title, body, table }: Slide, opensDeck: boolean) {
  const isSubtitle =
    body.every(({ list, codeBlock }) => !list && !codeBlock) &&
    plainText(body.flatMap(({ spans }) => spans)).length <= MAX_SUBTITLE_LENGTH
  if (opensDeck && title?.heading === 1 && !table && isSubtitle) return LAYOUTS.cover
  return body.length > 0 ? LAYOUTS.standard : LAYOUTS.titleOnly
}

/** Slides has no heading or quote styles. */
function asBodyText(paragraph: Paragraph): Paragraph {
  const { heading, quote, spans } = paragraph
  if (heading) return { ...paragraph, spans: inBold(spans) }
  return quote
    ? { ...paragraph, spans: spans.map((span) => ({ ...span, italic: true })) }
    : paragraph
}

function textRequests(target: TextTarget, paragraphs: Paragraph[]): object[] {
  const { text, styles, lists } = layOut(paragraphs, 0)
  if (!text) return []
  const fixed = (range: object) => ({ type: 'FIXED_RANGE', ...range })
  return [
    { insertText: { ...target, text } },
    ...styles.map(({ range, style, fields }) => ({
      updateTextStyle: { ...target, textRange: fixed(range), style, fields },
    })),
    ...lists.reverse().map(({ range, ordered }) => {
      const bulletPreset = ordered ? 'NUMBERED_DIGIT_ALPHA_ROMAN' : 'BULLET_DISC_CIRCLE_SQUARE'
      return { createParagraphBullets: { ...target, textRange: fixed(range), bulletPreset } }
    }),
  ]
}

function tableRequests(slideId: string, { rows }: Table): object[] {
  const objectId = `${slideId}-table`
  const size = { rows: rows.length, columns: rows[0]?.length }
  const cells = rows.flatMap((row, rowIndex) =>
    row.flatMap((cell, columnIndex) => {
      const spans = rowIndex === 0 ? inBold(cell) : cell
      const target = { objectId, cellLocation: { rowIndex, columnIndex } }
      return textRequests(target, [{ type: 'paragraph', spans }])
    }),
  )
  return [
    { createTable: { objectId, elementProperties: { pageObjectId: slideId }, ...size } },
    ...cells,
  ]
}
