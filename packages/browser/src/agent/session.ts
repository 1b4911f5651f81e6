import { closePage, within } from '@workbench/common'
import type { Dialog } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { type OpenContext, type OpenOptions, openContext } from '../open-context.ts'
import { createAutosave } from '../profiles/autosave.ts'
import type { DialogAnswer } from '../tabs/dialogs.ts'

const ACTION_TIMEOUT_MS = 5000
const CLOSE_STEP_MS = 20_000
const MAX_NOTES = 10

export interface SessionOptions extends Omit<OpenOptions, 'answerDialog'> {
  personInControl(): boolean
  onSaveError(error: unknown): void
}

export interface AgentSession extends Omit<OpenContext, 'close'> {
  /** How the running command wants dialogs answered. */
  dialogs: { answer?: DialogAnswer }
  /** What has happened that the agent has not yet been told. */
  notes: Set<string>
  note(message: string | undefined): void
  afterUse(): void
  close(how: { keep: boolean }): Promise<void>
}

/** The one context that a user's agents share. */
export async function openAgentSession(options: SessionOptions): Promise<AgentSession> {
  const { personInControl, onSaveError, ...rest } = options
  const dialogs: AgentSession['dialogs'] = {}
  const opened = await openContext({ ...rest, answerDialog })

  function answerDialog(dialog: Dialog): DialogAnswer | undefined {
    if (personInControl()) return undefined
    // A command's yes is for the tab that it acts on, and its prompt text only for a prompt.
    const isAsked = dialog.page() === opened.tabs.active()?.page
    const { accept = false, text } = (isAsked && dialogs.answer) || {}
    return { accept: accept || (text !== undefined && dialog.type() === 'prompt'), text }
  }
  const { guarded, tabs, saver, ended } = opened
  const autosave = createAutosave(saver, (error) => ended.aborted || onSaveError(error))
  guarded.context.setDefaultTimeout(ACTION_TIMEOUT_MS)
  guarded.context.on('response', autosave.afterResponse)
  ended.addEventListener('abort', autosave.stop)

  const notes = new Set<string>()
  function note(message: string | undefined) {
    if (message && notes.size < MAX_NOTES) notes.add(message)
  }
  tabs.events.on('notice', note).on('blocked', ({ message }) => note(message))

  async function save() {
    const step = (work: Promise<unknown>) => within(CLOSE_STEP_MS, work).catch(onSaveError)
    await step(saver.saveCookies())
    // A tab that is stuck in a script would hold up the reading of storage.
    await step(Promise.all(tabs.all().map(({ page }) => closePage(page).catch(ignore))))
    await step(saver.saveStorage())
  }

  return {
    ...opened,
    dialogs,
    afterUse: autosave.afterUse,
    notes,
    note,

    async close({ keep }) {
      const writing = autosave.stop()
      if (keep && !ended.aborted) await save()
      await opened.close()
      await writing
    },
  }
}
