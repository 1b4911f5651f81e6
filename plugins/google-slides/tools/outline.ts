import {
  LINE_BREAK,
  type Paragraph,
  plainText,
  type Span,
  spanOf,
  toMarkdown,
} from '@workbench/google-kit/files'
import type { Page, PageElement, Text } from './presentation.ts'

const TITLES = ['TITLE', 'CENTERED_TITLE']

export function slideOutline({ objectId, pageElements = [], slideProperties }: Page) {
  const notesPage = slideProperties?.notesPage
  const notesId = notesPage?.notesProperties?.speakerNotesObjectId
  const notes = notesPage?.pageElements?.find((element) => element.objectId === notesId)
  return {
    id: objectId,
    skipped: slideProperties?.isSkipped || undefined,
    elements: pageElements.flatMap(elementOutlines),
    notes: toMarkdown(paragraphsOf(notes?.shape?.text)) || undefined,
    notesId,
  }
}

function elementOutlines(element: PageElement): object[] {
  const { objectId: id, shape, table, elementGroup, wordArt, video, sheetsChart } = element
  const description = element.description || element.title
  if (elementGroup) return (elementGroup.children ?? []).flatMap(elementOutlines)
  if (shape) return shapeOutline(id, shape)
  if (table)
    return [{ id, type: 'table', markdown: toMarkdown([{ type: 'table', rows: rowsOf(table) }]) }]
  if (wordArt) return [{ id, type: 'text', markdown: wordArt.renderedText }]
  if (video) return [{ id, type: 'video', description, url: video.url }]
  if (sheetsChart)
    return [{ id, type: 'chart', description, spreadsheetId: sheetsChart.spreadsheetId }]
  return element.image ? [{ id, type: 'image', description }] : []
}

/** An empty shape is decoration, unless it is a placeholder that waits for text. */
function shapeOutline(id: string, { placeholder, text }: NonNullable<PageElement['shape']>) {
  const paragraphs = paragraphsOf(text)
  const role = placeholder?.type ?? 'TEXT'
  if (TITLES.includes(role)) {
    // A title is often bold throughout, which says nothing.
    const spans = [{ text: plainText(joinLines(paragraphs)) }]
    return [{ id, type: 'title', markdown: toMarkdown([{ type: 'paragraph', spans }]) }]
  }
  const markdown = toMarkdown(paragraphs)
  return markdown || placeholder ? [{ id, type: role.toLowerCase(), markdown }] : []
}

/** Slides leaves out the cells that a merged one covers, so each goes by its own column. */
function rowsOf({ tableRows = [] }: NonNullable<PageElement['table']>): Span[][][] {
  return tableRows.map(({ tableCells = [] }) => {
    const row: Span[][] = []
    for (const { location, text } of tableCells) {
      row[location?.columnIndex ?? row.length] = joinLines(paragraphsOf(text))
    }
    return row
  })
}

function joinLines(paragraphs: Paragraph[]): Span[] {
  return paragraphs.flatMap(({ spans }) => [...spans, { text: LINE_BREAK }])
}

function paragraphsOf({ textElements = [] }: Text = {}): Paragraph[] {
  const paragraphs: Paragraph[] = []
  for (const { paragraphMarker, textRun, autoText } of textElements) {
    if (paragraphMarker) {
      const { listId: id = '', nestingLevel: depth = 0, glyph = '' } = paragraphMarker.bullet ?? {}
      const list = paragraphMarker.bullet && { id, depth, ordered: /\w[.)]/.test(glyph) }
      paragraphs.push({ type: 'paragraph', spans: [], list })
    }
    const run = textRun ?? autoText
    if (run) paragraphs.at(-1)?.spans.push(spanOf(run))
  }
  return paragraphs.map((paragraph) => ({
    ...paragraph,
    codeBlock: paragraph.spans.every(({ code, link, text }) => (code && !link) || !text),
  }))
}
