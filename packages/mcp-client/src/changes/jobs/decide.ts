// A job for `runJob`: accepts changes, or shows them to a server's managers.
import { accept } from '../baseline.ts'
import { changesIn, type Stored, withState } from './state.ts'

export const moduleUrl = import.meta.url

export interface Input extends Stored {
  ids: string[]
  action: 'accept' | 'share'
  /** For another person's account. */
  onlyShared?: boolean
  anyNumbers?: boolean
}

export interface Decided {
  id: string
  tool: string
  /** In words, for the activity record. */
  what?: string
}

export const run = ({ ids, action, onlyShared, anyNumbers, ...stored }: Input) =>
  withState(stored, (state): Decided[] => {
    const wanted = new Set(ids)
    return changesIn(state)
      .filter(({ id, isShared }) => wanted.has(id) && (isShared || !onlyShared))
      .map(({ id, name, known, waiting }) => {
        if (action === 'accept') {
          return { id, tool: name, what: accept(state, name, known, waiting, anyNumbers) }
        }
        waiting.sharedId = id
        return { id, tool: name }
      })
  })
