import { defineFileTool, FileLink } from '@workbench/google-kit'
import { editRequests, fillNewFile, markdownArg } from '@workbench/google-kit/files'
import { defineTool, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, loadPresentation, PresentationRef, presentationUrl, update } from './api.ts'
import { parseDeck, type Slide } from './deck.ts'
import type { Presentation } from './presentation.ts'
import { slideRequests } from './to-requests.ts'

const title = z.string().trim().min(1).describe("The presentation's name.")
const markdown = markdownArg(
  'Slides are separated by --- lines or, without any, start at each # or ## heading. The first heading is the title. <!-- A comment --> on its own line is a speaker note. Images become links.',
)

async function createEmpty(ctx: ToolContext, title: string) {
  const made = await api(ctx).post<Presentation>(path`/presentations`, { json: { title } })
  const { presentationId: id, slides = [] } = made
  return {
    id,
    title,
    url: presentationUrl(new FileLink(id)),
    slideIds: slides.map(({ objectId }) => objectId),
  }
}

/** Google names a slide's notes only once the slide exists. */
async function addNotes(ctx: ToolContext, id: string, deck: Slide[]) {
  const noted = deck.filter(({ notes }) => notes)
  if (noted.length === 0) return
  const fields = 'slides(objectId,slideProperties/notesPage/notesProperties)'
  const { slides = [] } = await loadPresentation(ctx, id, fields)
  const requests = noted.map((slide) => {
    const page = slides.find(({ objectId }) => objectId === slide.id)
    const objectId = page?.slideProperties?.notesPage?.notesProperties?.speakerNotesObjectId
    return { insertText: { objectId, text: slide.notes } }
  })
  await update(ctx, id, requests)
}

/** The slides exist by now, so a bare failure would invite adding them twice. */
function notesFailed(cause: Error): never {
  const problem = 'The slides were added, but their speaker notes were not.'
  throw new ToolError('TOOL_FAILED', `${problem} ${cause.message}`, { cause })
}

export const create = defineTool({
  name: 'google_slides_create',
  description:
    'Create a blank Google Slides presentation. To make one with content, use google_slides_create_from_markdown.',
  integration: 'google-slides',
  effect: 'write',
  keywords: ['new deck', 'empty', 'start', 'slideshow'],
  inputSchema: z.object({ title }),
  handler: (ctx, args) => createEmpty(ctx, args.title),
})

export const createFromMarkdown = defineTool({
  name: 'google_slides_create_from_markdown',
  description:
    'Build a new Google Slides presentation from Markdown, with titles, bullets, tables and speaker notes. Text is not fitted, so keep a slide to about eight lines.',
  integration: 'google-slides',
  effect: 'write',
  keywords: [
    'make a deck',
    'turn outline into slides',
    'generate',
    'convert notes',
    'pitch',
    'talk',
  ],
  inputSchema: z.object({ title, markdown }),
  async handler(ctx, args) {
    const deck = await parseDeck(ctx, args.markdown)
    const { slideIds: blanks, ...file } = await createEmpty(ctx, args.title)
    await fillNewFile(file, async () => {
      await update(ctx, file.id, [
        ...deck.flatMap((slide, index) => slideRequests(slide, index === 0)),
        ...blanks.map((objectId) => ({ deleteObject: { objectId } })),
      ])
      await addNotes(ctx, file.id, deck).catch(notesFailed)
    })
    return { ...file, slideIds: deck.map(({ id }) => id) }
  },
})

export const append = defineFileTool({
  name: 'google_slides_append',
  description:
    'Add slides, written in Markdown, to the end of an existing Google Slides presentation.',
  integration: 'google-slides',
  effect: 'write',
  keywords: ['add slide', 'new slide', 'another slide', 'extend deck'],
  inputSchema: PresentationRef.extend({ markdown }),
  async handler(ctx, { presentationId: link, markdown }) {
    const { id } = link
    const deck = await parseDeck(ctx, markdown)
    const requests = deck.flatMap((slide) => slideRequests(slide, false))
    await update(ctx, id, requests)
    await addNotes(ctx, id, deck).catch(notesFailed)
    return { id, url: presentationUrl(link), slideIds: deck.map((slide) => slide.id) }
  },
})

export const batchUpdate = defineFileTool({
  name: 'google_slides_batch_update',
  description:
    'Edit a Google Slides presentation with Slides API requests: replace text, add an image or shape, and move, copy or delete slides. google_slides_get gives the ids. To add slides, google_slides_append is simpler.',
  integration: 'google-slides',
  effect: 'destructive',
  keywords: [
    'edit deck',
    'change slide',
    'modify',
    'reorder',
    'remove slide',
    'fill template',
    'title',
    'layout',
  ],
  inputSchema: PresentationRef.extend({
    requests: editRequests({ replaceAllText: { containsText: { text: 'Q1' }, replaceText: 'Q2' } }),
  }),
  async handler(ctx, { presentationId: link, requests }) {
    const { id } = link
    const { replies } = await update(ctx, id, requests)
    return { id, replies, url: presentationUrl(link) }
  },
})
