import type { DialogAnswer } from '../tabs/dialogs.ts'
import type { OwnTabs } from '../tabs/tabs.ts'
import type { Agent } from '../types.ts'

const MAX_NOTES = 10

/** What one agent has to itself in the context that a user's agents share. */
export interface Seat {
  agent: Agent
  tabs: OwnTabs
  /** How its running command wants dialogs answered. */
  dialogAnswer?: DialogAnswer
  /** Keeps something that has happened in its tabs for its next result. */
  note(message: string | undefined): void
  /** Gives the notes, less one that the agent is told in another way, and forgets them. */
  takeNotes(told?: string): { notes?: string[] }
}

export function createSeat(agent: Agent, tabs: OwnTabs): Seat {
  const notes = new Set<string>()
  return {
    agent,
    tabs,
    note(message) {
      if (message && notes.size < MAX_NOTES) notes.add(message)
    },
    takeNotes(told) {
      const untold = [...notes].filter((note) => note !== told)
      notes.clear()
      return untold.length > 0 ? { notes: untold } : {}
    },
  }
}
