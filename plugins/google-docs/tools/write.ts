import { defineFileTool, FileLink } from '@workbench/google-kit'
import {
  editRequests,
  fillNewFile,
  markdownArg,
  parseMarkdown,
  withDefaults,
} from '@workbench/google-kit/files'
import { defineTool, path, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, DocumentRef, documentUrl, findTab, loadDocument, tabArg, update } from './api.ts'
import type { Document } from './document.ts'
import { writeRequests } from './to-requests.ts'

/** The parts of a request that have a `tabId`, and the requests that have a `tabsCriteria`. */
const IN_ONE_TAB = [
  'location',
  'endOfSegmentLocation',
  'sectionBreakLocation',
  'tableStartLocation',
  'range',
  'deleteFooter',
  'deleteHeader',
  'deletePositionedObject',
  'replaceImage',
  'updateDocumentStyle',
  'updateNamedStyle',
]
const IN_SOME_TABS = ['replaceAllText', 'deleteNamedRange', 'replaceNamedRangeContent']

function inTab(requests: object[], tabId?: string): object[] {
  if (!tabId) return requests
  const placed = withDefaults(requests, IN_ONE_TAB, { tabId })
  return withDefaults(placed, IN_SOME_TABS, { tabsCriteria: { tabIds: [tabId] } })
}

export const create = defineTool({
  name: 'google_docs_create',
  description:
    'Create a Google Doc, empty or from Markdown, in My Drive. To put it in a folder, use google_drive_move next.',
  integration: 'google-docs',
  effect: 'write',
  keywords: [
    'new document',
    'write up',
    'draft',
    'start a doc',
    'report',
    'memo',
    'notes',
    'write',
    'new',
  ],
  inputSchema: z.object({
    title: z.string().trim().min(1).describe("The document's name."),
    markdown: markdownArg('The content. Images become links.').default(''),
  }),
  async handler(ctx, { title, markdown }) {
    const blocks = await parseMarkdown(markdown, ctx)
    const { documentId: id } = await api(ctx).post<Document>(path`/documents`, { json: { title } })
    const file = { id, title, url: documentUrl(new FileLink(id)) }
    if (blocks.length > 0) await fillNewFile(file, () => update(ctx, id, writeRequests(blocks, 1)))
    return file
  },
})

export const append = defineFileTool({
  name: 'google_docs_append',
  description: 'Add Markdown to the end of a Google Doc, as formatted text. What is there stays.',
  integration: 'google-docs',
  effect: 'write',
  keywords: ['add section', 'add paragraph', 'write more', 'bottom', 'insert text', 'add notes'],
  inputSchema: DocumentRef.extend({
    markdown: markdownArg('What to add. Images become links.'),
    tab: tabArg('the first'),
  }),
  async handler(ctx, { documentId: link, markdown, tab = link.tab }) {
    const { id } = link
    const blocks = await parseMarkdown(markdown, ctx)
    if (blocks.length === 0) throw new ToolError('INVALID_ARGS', 'markdown holds nothing to add.')
    const { tabs, revisionId } = await loadDocument(ctx, id, 'edit')
    const { tabProperties, documentTab } = findTab(tabs, tab)
    const { tabId } = tabProperties
    const { startIndex = 1, endIndex = 2, paragraph } = documentTab.body.content?.at(-1) ?? {}

    // An empty last paragraph is used, unless its border is a rule.
    const isFree =
      endIndex - startIndex === 1 && !paragraph?.paragraphStyle?.borderBottom?.width?.magnitude
    const newLine = { insertText: { location: { index: endIndex - 1, tabId }, text: '\n' } }
    const requests = isFree
      ? writeRequests(blocks, startIndex, tabId)
      : [newLine, ...writeRequests(blocks, endIndex, tabId)]
    // Google moves the indexes past whatever others have typed since the read.
    await update(ctx, id, requests, revisionId ? { targetRevisionId: revisionId } : undefined)
    return { id, tabId, url: documentUrl(link, tab && tabId) }
  },
})

export const replaceText = defineFileTool({
  name: 'google_docs_replace_text',
  description:
    'Replace every occurrence of a text in a Google Doc, in one tab or all, and count them.',
  integration: 'google-docs',
  effect: 'destructive',
  keywords: ['find and replace', 'fix typo', 'change wording', 'fill template', 'placeholder'],
  inputSchema: DocumentRef.extend({
    find: z.string().min(1).describe('Plain text as in the document, not Markdown or a pattern.'),
    replaceWith: z.string().describe('Plain text. Empty to delete.'),
    matchCase: z.boolean().default(true).describe('Whether capitals must match.'),
    tab: tabArg('every tab'),
  }),
  async handler(ctx, { documentId: link, find, replaceWith, matchCase, tab }) {
    const { id } = link
    const named = tab ? findTab((await loadDocument(ctx, id, 'edit')).tabs, tab) : undefined
    const tabId = named?.tabProperties.tabId ?? link.tab
    const replaceAllText = { containsText: { text: find, matchCase }, replaceText: replaceWith }
    const { replies } = await update(ctx, id, inTab([{ replaceAllText }], tabId))
    const replaced = replies?.[0]?.replaceAllText?.occurrencesChanged ?? 0
    return { id, tabId, replaced, url: documentUrl(link, tabId) }
  },
})

export const batchUpdate = defineFileTool({
  name: 'google_docs_batch_update',
  description:
    "Edit a Google Doc with Docs API requests: insert, delete or format at a position, add an image or a tab. Get indexes from google_docs_list_paragraphs and work from the end backwards. A request without a tabId goes to the link's tab. google_docs_append and google_docs_replace_text are simpler.",
  integration: 'google-docs',
  effect: 'destructive',
  keywords: ['edit document', 'modify', 'bold', 'style', 'heading', 'remove paragraph'],
  inputSchema: DocumentRef.extend({
    requests: editRequests({ insertText: { location: { index: 1 }, text: 'Hi' } }),
    revisionId: z
      .string()
      .min(1)
      .optional()
      .describe('From google_docs_list_paragraphs. The edit fails if the document changed since.'),
  }),
  async handler(ctx, { documentId: link, requests, revisionId }) {
    const { id, tab } = link
    const control = revisionId ? { requiredRevisionId: revisionId } : undefined
    const { replies, writeControl } = await update(ctx, id, inTab(requests, tab), control)
    return {
      id,
      revisionId: writeControl?.requiredRevisionId,
      replies,
      url: documentUrl(link, tab),
    }
  },
})
