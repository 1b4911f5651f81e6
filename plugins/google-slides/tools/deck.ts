import {
  type Block,
  LINE_BREAK,
  type Paragraph,
  parseMarkdown,
  type Table,
} from '@workbench/google-kit/files'
import { type ToolContext, ToolError } from '@workbench/plugin-sdk'

export interface Slide {
  id: string
  title?: Paragraph
  body: Paragraph[]
  table?: Table
  notes: string
}

const MAX_SLIDES = 100
/** The settings that slide tools such as Marp keep at the top of a file. */
const FRONT_MATTER = /^\uFEFF?---\r?\n(?:[a-z][\w-]*:.*\r?\n(?:[ \t].*\r?\n)*)+---\r?\n/

/** Slides end at rules or, in Markdown that has none, start at headings of level 1 and 2. */
export async function parseDeck(ctx: ToolContext, markdown: string): Promise<Slide[]> {
  const blocks = await parseMarkdown(markdown.replace(FRONT_MATTER, ''), ctx)
  const slides = split(blocks).flatMap(slidesOf)
  if (slides.length === 0) throw new ToolError('INVALID_ARGS', 'markdown holds no slides.')
  if (slides.length > MAX_SLIDES) {
    const problem = `markdown makes ${slides.length} slides, over the limit of ${MAX_SLIDES}.`
    throw new ToolError('INVALID_ARGS', `${problem} Add the rest with google_slides_append.`)
  }
  return slides
}

function split(blocks: Block[]): Block[][] {
  const hasRules = blocks.some(({ type }) => type === 'rule')
  const sections: Block[][] = [[]]
  for (const block of blocks) {
    const level = (block.type === 'paragraph' && block.heading) || 0
    if (hasRules ? block.type === 'rule' : level === 1 || level === 2) sections.push([])
    if (block.type !== 'rule') sections.at(-1)?.push(block)
  }
  return sections.filter((section) => section.length > 0)
}

/** A table would cover other content, so it gets a slide of its own under the same title. */
function slidesOf(section: Block[]): Slide[] {
  const content = section.filter((block) => block.type === 'paragraph' || block.type === 'table')
  const [first] = content
  const title = first?.type === 'paragraph' && first.heading ? first : undefined
  const newSlide = (): Slide => ({ id: crypto.randomUUID(), title, body: [], notes: '' })

  const notes = section.flatMap((block) => (block.type === 'comment' ? block.text : []))
  let slide = { ...newSlide(), notes: notes.join('\n').replaceAll(LINE_BREAK, '\n') }
  const slides = [slide]
  for (const block of content.slice(title ? 1 : 0)) {
    if (slide.table || (block.type === 'table' && slide.body.length > 0)) {
      slide = newSlide()
      slides.push(slide)
    }
    if (block.type === 'table') slide.table = block
    else slide.body.push(block)
  }
  return slides
}
