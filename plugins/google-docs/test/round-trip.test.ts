import { looksOf, styledBlocks } from '@workbench/fixtures/styled-text'
import { parseMarkdown, toMarkdown } from '@workbench/google-kit/files'
import { runTool } from '@workbench/plugin-sdk/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { append, get } from '../tools/index.ts'
import { createEditor } from './editor.ts'

const RUNS = { seed: 12, numRuns: 200 }

function createDocument() {
  const editor = createEditor()
  const fetch = async (_, { body }) =>
    Response.json(body ? editor.batchUpdate({ json: JSON.parse(body) }) : editor.get())
  return {
    run: (tool, args) => runTool(tool, { documentId: 'd1', ...args }, { fetch }),
    content: () => structuredClone(editor.get().tabs[0].documentTab.body.content),
  }
}

test('text that is read as Markdown and written again has the same characters and marks', async () => {
  const property = fc.asyncProperty(styledBlocks, async (blocks) => {
    const { run } = createDocument()
    const markdown = toMarkdown(blocks)
    await run(append, { markdown })
    const again = await parseMarkdown((await run(get)).markdown)
    expect(looksOf(again), JSON.stringify(markdown)).toEqual(looksOf(blocks))
  })
  await fc.assert(property, RUNS)
})

test('an append leaves what was there as it was', async () => {
  const property = fc.asyncProperty(styledBlocks, styledBlocks, async (first, second) => {
    const { run, content } = createDocument()
    await run(append, { markdown: `${toMarkdown(first)}\n\n**The end**` })
    const before = content()
    await run(append, { markdown: toMarkdown(second) })
    // The last line break is typed anew, and takes on the look of the text before it.
    const withoutBreak = (elements) => {
      elements.at(-1).paragraph.elements.pop()
      return elements
    }
    expect(withoutBreak(content().slice(0, before.length))).toEqual(withoutBreak(before))
  })
  await fc.assert(property, { ...RUNS, numRuns: 50 })
})
