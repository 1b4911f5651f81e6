import { isDeepStrictEqual } from 'node:util'
import type { CodedError } from '@workbench/common'
import { within } from '@workbench/common'
import type { Control } from '../control.ts'
import { ignore } from '../ignore.ts'
import type { OpenContext } from '../open-context.ts'
import { describe, type Tab } from '../tabs/tab.ts'
import type { LiveView, Viewer } from '../types.ts'
import { createInputDevices, type InputDevices } from './input.ts'
import type { Lifetime } from './lifetime.ts'
import { type Controller, LIVE_CLOSE, type LiveEvent, type LiveInput } from './protocol.ts'
import { newestOnly, screencast } from './screencast.ts'

const TITLE_EVERY_MS = 500
const INPUT_TIMEOUT_MS = 2000
const MAX_WAITING_INPUTS = 1000

export interface ViewOptions {
  opened: Pick<OpenContext, 'tabs' | 'ended'> & { lifetime?: Lifetime }
  viewer: Viewer
  /** Absent for a private context, which is always the person's. */
  control?: Control
  onInput?(): void
  onClose?(): void
}

export interface View extends LiveView {
  /** Closes it, and tells the viewer why with one of `LIVE_CLOSE`. */
  end(code: number, reason: string): void
}

const isMove = (input?: LiveInput) => input?.type === 'mouse' && input.action === 'move'

/** Shows a context's active tab to one viewer, and passes their input to it. */
export function openView({ opened, viewer, control, onInput, onClose }: ViewOptions): View {
  const { tabs, ended, lifetime } = opened
  const sendFrame = newestOnly(viewer.frame)
  const waiting: LiveInput[] = []
  let shown: { tab: Tab; devices: InputDevices; stop: AbortController } | undefined
  let lastPage: LiveEvent | undefined
  let applying = false
  let open = true

  const controller = () => control?.by() ?? 'person'
  const onNotice = (message: string) => viewer.event({ type: 'notice', message })
  const onBlocked = ({ message }: CodedError) => onNotice(message)
  const onEnded = () => end(LIVE_CLOSE.viewEnded, 'The page has closed.')

  function onExpiry() {
    if (!lifetime) return
    viewer.event({ type: 'expiry', leftMs: lifetime.leftMs(), canExtend: lifetime.canExtend() })
  }

  function onControl(by: Controller) {
    if (by === 'agent') dropInput()
    viewer.event({ type: 'control', by })
  }

  function onDialog() {
    const dialog = tabs.dialogs.current()
    // Input that is still waiting was meant for the page as it was before the question.
    if (dialog) dropInput()
    viewer.event({ type: 'dialog', dialog })
  }

  function dropInput() {
    waiting.length = 0
    shown?.devices.release()
  }

  async function reportPage() {
    const tab = shown?.tab
    if (!tab) return
    const page = { type: 'page', ...(await describe(tab)), popup: tab.popup } as const
    if (!open || tab !== shown?.tab || isDeepStrictEqual(page, lastPage)) return
    lastPage = page
    viewer.event(page)
  }

  function leaveTab() {
    dropInput()
    shown?.stop.abort()
    shown?.tab.page.off('framenavigated', reportPage)
  }

  function showActive() {
    const tab = tabs.active()
    if (!tab) return onEnded()
    if (tab === shown?.tab) return
    leaveTab()
    shown = { tab, devices: createInputDevices(tab), stop: new AbortController() }
    tab.page.on('framenavigated', reportPage)
    screencast(tab.page, sendFrame, shown.stop.signal).catch(ignore)
    void reportPage()
  }

  async function applyWaiting() {
    applying = true
    for (let input = waiting.shift(); input && shown; input = waiting.shift()) {
      // An unknown key, or a page that is stuck or gone, costs this input alone.
      await within(INPUT_TIMEOUT_MS, shown.devices.apply(input)).catch(ignore)
    }
    applying = false
  }

  function input(next: LiveInput) {
    if (!open || controller() !== 'person') return
    onInput?.()
    // The input that opened a dialog does not end until it is answered, so this skips the queue.
    if (next.type === 'answer') return void tabs.dialogs.answer(next.id, next)
    if (next.type === 'extend') {
      return void lifetime?.extend().catch(() => onNotice('It could not be kept open. Try again.'))
    }
    if (tabs.dialogs.current()) return
    if (isMove(next) && isMove(waiting.at(-1))) waiting.pop()
    if (waiting.push(next) > MAX_WAITING_INPUTS) {
      return end(LIVE_CLOSE.overLimit, `More than ${MAX_WAITING_INPUTS} inputs are waiting.`)
    }
    if (!applying) void applyWaiting()
  }

  function close() {
    if (!open) return
    open = false
    leaveTab()
    clearInterval(titles)
    tabs.events.off('active', showActive).off('notice', onNotice).off('blocked', onBlocked)
    tabs.events.off('dialog', onDialog)
    control?.events.off('change', onControl)
    lifetime?.events.off('change', onExpiry)
    ended.removeEventListener('abort', onEnded)
    onClose?.()
  }

  function end(code: number, reason: string) {
    if (open) viewer.end(code, reason)
    close()
  }

  // No event tells of a new title.
  const titles = setInterval(reportPage, TITLE_EVERY_MS)
  tabs.events.on('active', showActive).on('notice', onNotice).on('blocked', onBlocked)
  tabs.events.on('dialog', onDialog)
  control?.events.on('change', onControl)
  lifetime?.events.on('change', onExpiry)
  ended.addEventListener('abort', onEnded)
  viewer.event({ type: 'control', by: controller() })
  onDialog()
  onExpiry()
  queueMicrotask(() => open && showActive())

  return { input, close, end }
}
