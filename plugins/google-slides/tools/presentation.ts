import type { TextRun } from '@workbench/google-kit/files'

export interface Presentation {
  presentationId: string
  title?: string
  slides?: Page[]
}

export interface Page {
  objectId: string
  pageElements?: PageElement[]
  slideProperties?: { isSkipped?: boolean; notesPage?: Page }
  notesProperties?: { speakerNotesObjectId?: string }
}

export interface PageElement {
  objectId: string
  title?: string
  description?: string
  shape?: { placeholder?: { type?: string }; text?: Text }
  table?: { tableRows?: { tableCells?: { location?: { columnIndex?: number }; text?: Text }[] }[] }
  elementGroup?: { children?: PageElement[] }
  wordArt?: { renderedText?: string }
  image?: object
  video?: { url?: string }
  sheetsChart?: { spreadsheetId?: string }
}

export interface Text {
  textElements?: {
    paragraphMarker?: { bullet?: { listId?: string; nestingLevel?: number; glyph?: string } }
    textRun?: TextRun
    autoText?: TextRun
  }[]
}
