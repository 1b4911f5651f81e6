import { isDeepStrictEqual } from 'node:util'
import type { CodedError } from '@workbench/common'
import { within } from '@workbench/common'
import type { Control } from '../control.ts'
import { ignore } from '../ignore.ts'
import type { OpenContext } from '../open-context.ts'
import type { LiveView, Viewer } from '../types.ts'
import type { Lifetime } from './lifetime.ts'
import { type Controller, LIVE_CLOSE, type LiveEvent, type LiveInput } from './protocol.ts'
import { newestOnly } from './screencast.ts'
import { type ShownTab, showTab } from './shown-tab.ts'
import { createTabChoice } from './tab-choice.ts'

const TITLE_EVERY_MS = 500
const INPUT_TIMEOUT_MS = 2000
const MAX_WAITING_INPUTS = 1000

export interface ViewOptions {
  opened: Pick<OpenContext, 'guarded' | 'tabs' | 'ended'> & { lifetime?: Lifetime }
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

/** Shows a context's tabs to one viewer, and passes their input to it. */
export function openView({ opened, viewer, control, onInput, onClose }: ViewOptions): View {
  const { guarded, tabs, ended, lifetime } = opened
  const sendFrame = newestOnly(viewer.frame)
  const waiting: LiveInput[] = []
  const choice = createTabChoice(tabs, !control)
  const lastSent = new Map<LiveEvent['type'], LiveEvent>()
  let shown: ShownTab | undefined
  let reports = 0
  let lastReported = 0
  let applying = false
  let open = true

  const controller = () => control?.by() ?? 'person'
  const personInControl = () => controller() === 'person'
  const onNotice = (message: string) => viewer.event({ type: 'notice', message })
  const onBlocked = ({ message }: CodedError) => onNotice(message)

  function onEnded() {
    const reason = lifetime?.leftMs() === 0 ? 'The window ran out of time.' : 'The page has closed.'
    end(LIVE_CLOSE.viewEnded, reason)
  }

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
    shown?.release()
  }

  function sendIfChanged(event: LiveEvent) {
    if (isDeepStrictEqual(event, lastSent.get(event.type))) return
    lastSent.set(event.type, event)
    viewer.event(event)
  }

  async function report() {
    const turn = ++reports
    const list = await choice.list()
    const current = list.find(({ id }) => id === shown?.tab.id)
    if (!open || !current || turn < lastReported) return
    lastReported = turn
    const { id, url, title, popup } = current
    sendIfChanged({ type: 'page', url, title, popup })
    sendIfChanged({ type: 'tabs', tabs: list, shown: id, pinned: choice.isPinned() })
  }

  function leaveTab() {
    waiting.length = 0
    shown?.leave()
  }

  function onTabs() {
    choice.noteNewTabs(personInControl())
    const tab = choice.current()
    if (!tab) return onEnded()
    if (tab !== shown?.tab) {
      leaveTab()
      shown = showTab({
        tab,
        guarded,
        hasAgents: control !== undefined,
        personInControl,
        send: viewer.event,
        onFrame: sendFrame,
        onNavigated: report,
      })
    }
    void report()
  }

  async function applyWaiting() {
    applying = true
    for (let input = waiting.shift(); input && shown; input = waiting.shift()) {
      // An unknown key, or a page that is stuck or gone, costs this input alone.
      await within(INPUT_TIMEOUT_MS, shown.apply(input)).catch(ignore)
    }
    applying = false
  }

  function input(next: LiveInput) {
    if (!open) return
    if (next.type === 'show') {
      choice.show(next.id)
      return onTabs()
    }
    if (!personInControl()) return
    onInput?.()
    // Closing a tab is the way out of one that is stuck, or that asks question after question.
    if (next.type === 'close') return choice.close(next.id)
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
    tabs.events.off('active', onTabs).off('notice', onNotice).off('blocked', onBlocked)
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
  const titles = setInterval(report, TITLE_EVERY_MS)
  tabs.events.on('active', onTabs).on('notice', onNotice).on('blocked', onBlocked)
  tabs.events.on('dialog', onDialog)
  control?.events.on('change', onControl)
  lifetime?.events.on('change', onExpiry)
  ended.addEventListener('abort', onEnded)
  viewer.event({ type: 'control', by: controller() })
  onDialog()
  onExpiry()
  queueMicrotask(() => open && onTabs())

  return { input, close, end }
}
