import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError, closePage, within } from '@workbench/common'
import type { Dialog, Locator } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { type OpenContext, type OpenOptions, openContext } from '../open-context.ts'
import { createAutosave } from '../profiles/saver.ts'
import type { DialogAnswer } from '../tabs/dialogs.ts'
import type { Tab } from '../tabs/tab.ts'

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
    // A command accepts dialogs only in the tab that it acts on. Its prompt text accepts only a prompt.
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

const FOLLOW_MS = 10_000
const POLL_MS = 50

/** Lets a navigation that began after `since` arrive, so that the result tells where it led. */
export async function awaitNavigation(
  { tabs, note }: AgentSession,
  since: number,
  signal: AbortSignal,
) {
  const deadline = performance.now() + FOLLOW_MS
  do await sleep(POLL_MS)
  while (tabs.navigations.underWay(since) && performance.now() < deadline && !signal.aborted)
  if (tabs.navigations.underWay(since)) return note('The page is still loading.')
  await tabs.active()?.page.waitForLoadState('domcontentloaded', { signal }).catch(ignore)
}

/** What one command works with. */
export interface Step {
  session: AgentSession
  tab: Tab
  /** Aborts when the command's time is up, or a person takes over. */
  signal: AbortSignal
}

/** Fails at once, where Playwright would wait for a ref that cannot come back. */
export async function elementOf({ tab }: Step, ref: string): Promise<Locator> {
  const element = tab.page.locator(`aria-ref=${ref}`)
  if (await element.count().catch(() => 0)) return element
  throw new CodedError(
    'INVALID_ARGS',
    `No element on the page has the ref ${ref}. Call browser_snapshot for the current refs.`,
  )
}
