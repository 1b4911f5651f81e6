import type { Dialog, Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { MAX_TEXT_LENGTH, type PageDialog } from '../live/protocol.ts'
import { clip } from '../text.ts'

export interface DialogAnswer {
  accept: boolean
  text?: string
}

export interface DialogsOptions {
  /** If it gives no answer, the dialog stays open for a person. */
  answerDialog(dialog: Dialog): DialogAnswer | undefined
  notify(message: string, page: Page | null): void
  onChange(): void
}

function respond(dialog: Dialog, { accept, text = dialog.defaultValue() }: DialogAnswer) {
  const answering = accept ? dialog.accept(text) : dialog.dismiss()
  // It fails if the page has closed or moved on, which also closes its dialog.
  return answering.catch(ignore)
}

function describe(dialog: Dialog, accept: boolean): string {
  if (dialog.type() === 'beforeunload') {
    const outcome = accept ? 'It was left.' : 'It stays open. To leave, pass dialog: "accept".'
    return `The page warned that leaving it may lose changes. ${outcome}`
  }
  const outcome = dialog.type() === 'alert' ? 'closed' : accept ? 'accepted' : 'dismissed'
  return `The page's ${dialog.type()} dialog was ${outcome}: ${clip(dialog.message(), 500)}`
}

/** The `alert`, `confirm`, `prompt` and `beforeunload` dialogs of one context. Each stops its page. */
export interface Dialogs {
  onDialog(dialog: Dialog): void
  /** The one that has waited longest for a person. */
  current(): PageDialog | undefined
  /** An answer names its dialog, so that a late or a second one cannot answer the next. */
  answer(id: number, given: DialogAnswer): Promise<void>
  dismissAll(): Promise<void>
}

export function createDialogs({ answerDialog, notify, onChange }: DialogsOptions): Dialogs {
  const open = new Map<number, Dialog>()
  let lastId = 0

  function leaveOpen(dialog: Dialog) {
    const id = ++lastId
    open.set(id, dialog)
    dialog.page()?.once('close', forget)
    onChange()
  }

  function forget() {
    for (const [id, dialog] of open) if (dialog.page()?.isClosed()) open.delete(id)
    onChange()
  }

  async function answer(id: number, given: DialogAnswer) {
    const dialog = open.get(id)
    if (!dialog) return
    open.delete(id)
    dialog.page()?.off('close', forget)
    onChange()
    await respond(dialog, given)
  }

  return {
    answer,

    onDialog(dialog: Dialog) {
      const given = answerDialog(dialog)
      if (!given) return leaveOpen(dialog)
      notify(describe(dialog, given.accept), dialog.page())
      void respond(dialog, given)
    },

    current() {
      const [first] = open
      if (!first) return undefined
      const [id, dialog] = first
      return {
        id,
        kind: dialog.type() as PageDialog['kind'],
        message: clip(dialog.message(), MAX_TEXT_LENGTH),
        defaultValue: dialog.defaultValue().slice(0, MAX_TEXT_LENGTH),
      }
    },

    async dismissAll() {
      await Promise.all([...open.keys()].map((id) => answer(id, { accept: false })))
    },
  }
}
