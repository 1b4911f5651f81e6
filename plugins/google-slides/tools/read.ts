import { DriveSearch, defineFileTool } from '@workbench/google-kit'
import { searchAppFiles } from '@workbench/google-kit/files'
import { defineTool, pageArgs, slicePage } from '@workbench/plugin-sdk'
import { loadPresentation, PresentationRef, presentationUrl } from './api.ts'
import { slideOutline } from './outline.ts'

export const search = defineTool({
  name: 'google_slides_search',
  description:
    'Find Google Slides presentations by name or content, among those made or opened with this app. google_drive_search finds all of them.',
  integration: 'google-slides',
  effect: 'read',
  keywords: ['find deck', 'look for', 'recent', 'my presentations', 'slideshow', 'where is'],
  inputSchema: DriveSearch,
  handler: (ctx, args) => searchAppFiles(ctx, args, 'presentation'),
})

export const get = defineFileTool({
  name: 'google_slides_get',
  description:
    "Read a Google Slides presentation: each slide's text and tables as Markdown, its speaker notes, and the ids that google_slides_batch_update needs. Without its id, use google_slides_search.",
  integration: 'google-slides',
  effect: 'read',
  keywords: ['open deck', 'view', 'show', 'summarize', 'contents', 'how many slides'],
  inputSchema: PresentationRef.extend(pageArgs()),
  async handler(ctx, args) {
    const { id, slide: linked } = args.presentationId
    const { title, slides = [] } = await loadPresentation(ctx, id, 'title,slides')
    const { items, nextCursor } = await slicePage(args, async () => ({
      items: [...slides.entries()],
    }))
    return {
      id,
      title,
      url: presentationUrl(args.presentationId),
      slideCount: slides.length,
      linkedSlide: slides.findIndex(({ objectId }) => objectId === linked) + 1 || undefined,
      slides: items.map(([index, slide]) => ({ number: index + 1, ...slideOutline(slide) })),
      nextCursor,
    }
  },
})
