import { looksOf, styledParagraphs } from '@workbench/fixtures/styled-text'
import { parseMarkdown, toMarkdown } from '@workbench/google-kit/files'
import { runTool } from '@workbench/plugin-sdk/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { append, get } from '../tools/index.ts'

/** A model of the requests that add a slide, after the API reference. A shape is its characters. */
function createDeck() {
  const slides = []
  const shapes = new Map()
  const within = ({ objectId, textRange }) =>
    shapes.get(objectId).slice(textRange.startIndex, textRange.endIndex)
  const edits = {
    createSlide({ objectId, placeholderIdMappings }) {
      slides.push({ objectId, placeholderIdMappings })
    },
    insertText({ objectId, text }) {
      shapes.set(
        objectId,
        `${text}\n`.split('').map((content) => ({ content, style: {} })),
      )
    },
    updateTextStyle(request) {
      for (const unit of within(request)) Object.assign(unit.style, request.style)
    },
    createParagraphBullets(request) {
      const glyph = request.bulletPreset.startsWith('NUMBERED') ? '1.' : '●'
      for (const unit of within(request))
        unit.bullet = { listId: `${request.textRange.startIndex}`, glyph }
    },
  }
  const textOf = (units = []) => ({
    textElements: units.flatMap(({ bullet, ...textRun }, index) =>
      index === 0 || units[index - 1].content === '\n'
        ? [{ paragraphMarker: { bullet } }, { textRun }]
        : { textRun },
    ),
  })
  async function fetch(_, { body }) {
    for (const [name, request] of JSON.parse(body ?? '{}').requests?.flatMap(Object.entries) ??
      []) {
      edits[name](request)
    }
    const pages = slides.map(({ objectId, placeholderIdMappings }) => ({
      objectId,
      pageElements: placeholderIdMappings.map(({ objectId, layoutPlaceholder }) => ({
        objectId,
        shape: { placeholder: layoutPlaceholder, text: textOf(shapes.get(objectId)) },
      })),
    }))
    return Response.json({ slides: pages })
  }
  return (tool, args) => runTool(tool, { presentationId: 'p1', ...args }, { fetch })
}

test('a slide that is read and added again under a new title has the same body', async () => {
  // A slide's body has no headings or quotes.
  const bodies = styledParagraphs.map((body) => body.map(({ heading, quote, ...rest }) => rest))
  const property = fc.asyncProperty(bodies, async (body) => {
    const run = createDeck()
    await run(append, { markdown: `## First\n\n${toMarkdown(body)}` })
    const [first] = (await run(get)).slides
    await run(append, { markdown: `## Second\n\n${first.elements[1].markdown}` })
    const { slides } = await run(get)
    expect(slides).toHaveLength(2)
    expect(slides[0]).toEqual(first)
    expect(looksOf(await parseMarkdown(slides[1].elements[1].markdown))).toEqual(looksOf(body))
  })
  await fc.assert(property, { seed: 12, numRuns: 100 })
})
