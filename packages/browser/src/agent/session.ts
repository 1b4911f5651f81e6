import { setTimeout as sleep } from 'node:timers/promises'
import { closePage, within } from '@workbench/common'
import type { Dialog, ElementHandle, FileChooser, JSHandle, Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { type OpenContext, type OpenOptions, openContext } from '../open-context.ts'
import { createAutosave } from '../profiles/saver.ts'
import type { DialogAnswer } from '../tabs/dialogs.ts'
import type { Tab } from '../tabs/tab.ts'
import type { Agent } from '../types.ts'
import { handleOf } from './documents.ts'
import { type Incoming, watchDownloads } from './download-watch.ts'
import type { FileRoom } from './downloads.ts'
import { createSeat, type Seat } from './seat.ts'

const ACTION_TIMEOUT_MS = 5000
const CLOSE_STEP_MS = 20_000
const CHECK_ACCESS_EVERY_MS = 1000

export interface SessionOptions extends Omit<OpenOptions, 'answerDialog'> {
  personInControl(): boolean
  /** False once an agent's key is revoked or has expired. */
  hasAccess(agentId: string): Promise<boolean>
  fileRoom(): Promise<FileRoom>
  onSaveError(error: unknown): void
}

export interface AgentSession extends Omit<OpenContext, 'close'> {
  seatOf(agent: Agent): Seat
  /** Closes an agent's tabs, and forgets what it has not been told. */
  leave(agent: Agent): Promise<void>
  afterUse(): void
  close(how: { keep: boolean }): Promise<void>
}

const closeAll = (tabs: Tab[]) => Promise.all(tabs.map(({ page }) => closePage(page).catch(ignore)))

/** The one context that a user's agents share. They have its cookies in common, but not its tabs. */
export async function openAgentSession(options: SessionOptions): Promise<AgentSession> {
  const { personInControl, hasAccess, fileRoom, onSaveError, ...rest } = options
  const seats = new Map<string, Seat>()
  const shared = { room: fileRoom, onDisk: new Set<Incoming>() }
  const opened = await openContext({ ...rest, answerDialog, acceptDownloads: true })

  function answerDialog(dialog: Dialog): DialogAnswer | undefined {
    if (personInControl()) return undefined
    // A command accepts dialogs only in the tab that it acts on. Its prompt text accepts only a prompt.
    const asked = [...seats.values()].find((seat) => seat.tabs.current()?.page === dialog.page())
    const { accept = false, text } = asked?.dialogAnswer ?? {}
    return { accept: accept || (text !== undefined && dialog.type() === 'prompt'), text }
  }
  const { guarded, tabs, saver, ended } = opened
  const autosave = createAutosave(saver, (error) => ended.aborted || onSaveError(error))
  guarded.context.setDefaultTimeout(ACTION_TIMEOUT_MS)
  guarded.context.on('response', autosave.afterResponse)
  ended.addEventListener('abort', autosave.stop)

  function seatOf(agent: Agent): Seat {
    const seat = seats.get(agent.id) ?? createSeat(agent, tabs.of(agent), shared)
    seats.set(agent.id, seat)
    return seat
  }

  async function leave(agent: Agent) {
    await closeAll(tabs.of(agent).all())
    await seats.get(agent.id)?.downloads.endAll()
    seats.delete(agent.id)
  }

  const note = (message: string, agent?: Agent) => agent && seats.get(agent.id)?.note(message)
  tabs.events.on('notice', note).on('blocked', ({ message }, agent) => note(message, agent))

  const seatAt = (page: Page) =>
    seats.get(tabs.all().find((tab) => tab.page === page)?.agent?.id ?? '')

  function onChooser(chooser: FileChooser) {
    const seat = personInControl() ? undefined : seatAt(chooser.page())
    if (seat?.uploads.onChooser(chooser) !== false) return
    seat.note('A file chooser is open. Give it files with browser_upload, without ref.')
  }
  guarded.context.on('page', (page) => page.on('filechooser', onChooser))

  await watchDownloads(guarded.context, (incoming, page) => {
    const seat = seatAt(page)
    if (seat) return seat.downloads.add(incoming)
    tabs.events.emit('notice', 'A download was not saved, because no agent has this tab.')
    void incoming.discard()
  }).catch(async (error) => {
    await opened.close()
    throw error
  })

  // A key may be revoked by another process, or simply expire, so no event tells of it.
  const checking = setInterval(() => {
    for (const { agent } of seats.values()) {
      hasAccess(agent.id).then((may) => (may ? undefined : leave(agent)), ignore)
    }
  }, CHECK_ACCESS_EVERY_MS).unref()
  ended.addEventListener('abort', () => clearInterval(checking))

  async function save() {
    const step = (work: Promise<unknown>) => within(CLOSE_STEP_MS, work).catch(onSaveError)
    await step(saver.saveCookies())
    // A tab that is stuck in a script would hold up the reading of storage.
    await step(closeAll(tabs.all()))
    await step(saver.saveStorage())
  }

  return {
    ...opened,
    seatOf,
    leave,
    afterUse: autosave.afterUse,

    async close({ keep }) {
      await Promise.all([...seats.values()].map(({ downloads }) => downloads.endAll()))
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
export async function awaitNavigation({ tabs, note }: Seat, since: number, signal: AbortSignal) {
  const deadline = performance.now() + FOLLOW_MS
  do await sleep(POLL_MS)
  while (tabs.isLoading(since) && performance.now() < deadline && !signal.aborted)
  if (tabs.isLoading(since)) return note('The page is still loading.')
  await tabs.current()?.page.waitForLoadState('domcontentloaded', { signal }).catch(ignore)
}

/** What one command works with. */
export interface Step {
  session: AgentSession
  seat: Seat
  tab: Tab
  /** Aborts when the command's time is up, its caller gives up, or a person takes over. */
  signal: AbortSignal
  /** They are disposed of when the command ends. */
  handles: JSHandle[]
}

/** The element with that ref, for as long as the command runs. */
export async function elementOf({ tab, handles }: Step, ref: string): Promise<ElementHandle> {
  const element = await handleOf(tab, ref)
  handles.push(element)
  return element
}
