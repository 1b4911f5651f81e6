// A job for `runJob`: holds back the changes in a list that workbench asked for.
import { parseJson, stringifyJson } from '@workbench/common'
import { catalogName } from '../../tools/catalog-name.ts'
import type { ListedTool } from '../../tools/jobs/read-page.ts'
import { reviewList } from '../baseline.ts'
import { notesOf, withNotes } from '../notes.ts'
import { type Stored, withState } from './state.ts'

export const moduleUrl = import.meta.url

export interface Input extends Stored {
  server: string
  /** One `ListedTool` a line. */
  lines: Uint8Array
  view?: string
}

/** Its result is the lines as they count, or nothing if none is held. */
export const run = ({ server, lines, view, ...stored }: Input) =>
  withState(stored, (state, listed): Uint8Array | undefined => {
    const texts = new TextDecoder().decode(lines).split('\n').slice(0, -1)
    const tools = texts.map((text) => parseJson(text) as ListedTool & Record<string, unknown>)
    const all = reviewList(
      state,
      tools.map((tool) => {
        const name = catalogName(server, tool.name)
        listed.add(name)
        return [name, { effect: tool.effect, notes: notesOf(tool) }]
      }),
      view,
    )
    state.baseline.isComplete = true
    if (!all.some(({ effect, notes }) => effect || notes)) return undefined

    const shown = tools.map((tool, at) => {
      const { effect, notes } = all[at] ?? {}
      if (!effect && !notes) return texts[at]
      const held = effect && { effect, claimedEffect: tool.effect }
      return stringifyJson({ ...(notes ? withNotes(tool, notes) : tool), ...held })
    })
    return new TextEncoder().encode([...shown, ''].join('\n'))
  })
