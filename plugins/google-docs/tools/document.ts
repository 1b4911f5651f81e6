import type { TextRun } from '@workbench/google-kit/files'

export interface Document {
  documentId: string
  title: string
  revisionId?: string
  tabs?: Tab[]
}

export interface Tab {
  tabProperties: { tabId: string; title?: string; parentTabId?: string }
  documentTab: TabContent
  childTabs?: Tab[]
}

export interface TabContent {
  body: Segment
  headers?: Record<string, Segment>
  footers?: Record<string, Segment>
  footnotes?: Record<string, Segment>
  lists?: Record<string, { listProperties?: { nestingLevels?: NestingLevel[] } }>
  inlineObjects?: Record<string, { inlineObjectProperties?: { embeddedObject?: Picture } }>
  positionedObjects?: Record<string, { positionedObjectProperties?: { embeddedObject?: Picture } }>
}

interface NestingLevel {
  glyphType?: string
  startNumber?: number
}

export interface Picture {
  title?: string
  description?: string
}

export interface Segment {
  content?: Element[]
}

export interface Element {
  startIndex?: number
  endIndex?: number
  paragraph?: DocParagraph
  table?: { tableRows?: { tableCells?: Segment[] }[] }
  tableOfContents?: Segment
}

export interface DocParagraph {
  elements?: Inline[]
  paragraphStyle?: { namedStyleType?: string; borderLeft?: Border; borderBottom?: Border }
  bullet?: { listId: string; nestingLevel?: number }
  positionedObjectIds?: string[]
}

export interface Border {
  width?: { magnitude?: number }
}

export interface Inline {
  textRun?: { content?: string; textStyle?: TextRun['style'] }
  person?: { personProperties?: { name?: string; email?: string } }
  richLink?: { richLinkProperties?: { title?: string; uri?: string } }
  dateElement?: { dateElementProperties?: { displayText?: string } }
  footnoteReference?: { footnoteId: string; footnoteNumber: string }
  inlineObjectElement?: { inlineObjectId: string }
  horizontalRule?: object
  equation?: object
  pageBreak?: object
  columnBreak?: object
  autoText?: object
}
