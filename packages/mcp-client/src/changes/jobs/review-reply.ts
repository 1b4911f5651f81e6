// A job for `runJob`: holds back the changes in a list that an agent asked a server for.
import { createMask, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { declaredEffect, withEffect } from '../../effect.ts'
import { readEvents, writeEvents } from '../../events.ts'
import { catalogName } from '../../tools/catalog-name.ts'
import { reviewList } from '../baseline.ts'
import { notesOf, withNotes } from '../notes.ts'
import { type Stored, withState } from './state.ts'

export const moduleUrl = import.meta.url

export interface Reply {
  /** A whole JSON body, or whole server-sent events. */
  bytes: Uint8Array
  isEventStream: boolean
  /** They are masked in what is remembered. The reply itself is left for its door to mask. */
  secrets: string[]
}

export interface Input extends Reply, Stored {
  server: string
  view: string
}

/** Its result is the reply as it counts, or nothing if no tool in it is held. */
export const run = ({ server, bytes, isEventStream, secrets, view, ...stored }: Input) =>
  withState(stored, (state, listed): Uint8Array | undefined => {
    const mask = createMask(secrets)

    /** Changes a list in place, and says whether anything in it is held. */
    function hold(message: unknown): boolean {
      const result = isRecord(message) && message.result
      if (!isRecord(result) || !Array.isArray(result.tools)) return false
      const tools = result.tools.filter(isRecord)
      const all = reviewList(
        state,
        tools.map((tool) => {
          const masked = secrets.length > 0 ? Object(mask.json(tool)) : tool
          const name = catalogName(server, String(masked.name))
          listed.add(name)
          return [name, { effect: declaredEffect(tool), notes: notesOf(masked) }]
        }),
        view,
      )
      if (!result.nextCursor) state.baseline.isComplete = true
      if (!all.some(({ effect, notes }) => effect || notes)) return false

      result.tools = tools.map((tool, at) => {
        const { effect, notes } = all[at] ?? {}
        const worded = notes ? withNotes(tool, notes) : tool
        return effect ? withEffect(worded, effect) : worded
      })
      // The held text is this account's own, which no cache may give to another.
      if (result.cacheScope) result.cacheScope = 'private'
      return true
    }

    let isChanged = false
    function review(json: string): string {
      const value = tryParseJson(json)
      if (![value].flat().map(hold).includes(true)) return json
      isChanged = true
      return stringifyJson(value)
    }

    const text = new TextDecoder().decode(bytes)
    const events = () =>
      readEvents(text).map((it) => (typeof it === 'string' ? it : { ...it, data: review(it.data) }))
    const shown = isEventStream ? writeEvents(events(), text) : review(text)
    return isChanged ? new TextEncoder().encode(shown) : undefined
  })
