import type { DialogAnswer } from '../tabs/dialogs.ts'
import type { Agent } from '../tabs/tab.ts'
import type { OwnTabs } from '../tabs/tabs.ts'
import type { Incoming } from './download-watch.ts'
import { createDownloads, type Downloads, type FileRoom } from './downloads.ts'
import { createUploads, type Uploads } from './uploads.ts'

const MAX_NOTES = 10

/** What one agent has to itself in the context that a user's agents share. */
export interface Seat {
  agent: Agent
  tabs: OwnTabs
  downloads: Downloads
  uploads: Uploads
  /** How its running command wants dialogs answered. */
  dialogAnswer?: DialogAnswer
  /** Keeps something that has happened in its tabs for its next result. */
  note(message: string | undefined): void
  /** Gives the notes, less one that the agent is told in another way, and forgets them. */
  takeNotes(told?: string): { notes?: string[] }
}

interface Shared {
  room(): Promise<FileRoom>
  onDisk: Set<Incoming>
}

export function createSeat(agent: Agent, tabs: OwnTabs, shared: Shared): Seat {
  const notes = new Set<string>()
  function note(message: string | undefined) {
    if (message && notes.size < MAX_NOTES) notes.add(message)
  }
  return {
    agent,
    tabs,
    note,
    downloads: createDownloads({ ...shared, note }),
    uploads: createUploads(),
    takeNotes(told) {
      const untold = [...notes].filter((note) => note !== told)
      notes.clear()
      return untold.length > 0 ? { notes: untold } : {}
    },
  }
}
