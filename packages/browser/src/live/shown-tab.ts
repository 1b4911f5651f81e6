import type { GuardedContext } from '@workbench/cdp-guard'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { openAddress } from './address.ts'
import { createInputDevices } from './input.ts'
import { createPickers } from './pickers.ts'
import type { LiveEvent, LiveInput } from './protocol.ts'
import { screencast } from './screencast.ts'

const OPENS_PICKER = [' ', 'Enter', 'ArrowDown', 'ArrowUp', 'F4']
const NO_FILES = 'The page asks for a file, and the live view cannot choose one.'

interface Options {
  tab: Tab
  guarded: GuardedContext
  /** Whether agents work in this context. */
  hasAgents: boolean
  personInControl(): boolean
  send(event: LiveEvent): void
  onFrame(jpeg: Uint8Array): void
  onNavigated(): void
}

/** The tab that a viewer sees: its pictures go out, and the person's input goes in. */
export interface ShownTab {
  tab: Tab
  apply(input: LiveInput): Promise<void>
  /** Lifts every key, and closes a picker that the person has left open. */
  release(): void
  leave(): void
}

export function showTab(options: Options): ShownTab {
  const { tab, guarded, hasAgents, personInControl, send, onFrame } = options
  const { page } = tab
  const stop = new AbortController()
  const devices = createInputDevices(tab)
  const pickers = createPickers(
    tab,
    (picker) => stop.signal.aborted || send({ type: 'picker', picker }),
  )
  const notify = (message?: string) => message && send({ type: 'notice', message })

  function onNavigated() {
    if (pickers.isOpen()) pickers.refresh()
    options.onNavigated()
  }

  function onFileChooser() {
    const advice = hasAgents
      ? 'Add it under Files, hand back, and ask an agent to upload it.'
      : 'If the site has another way to go on, use that.'
    if (personInControl()) notify(`${NO_FILES} ${advice}`)
  }

  function mayChangePicker(input: LiveInput) {
    if (input.type === 'mouse') return input.action === 'up'
    if (input.type !== 'key' || input.action !== 'up') return false
    return pickers.isOpen() || OPENS_PICKER.includes(input.key)
  }

  function release() {
    devices.release()
    pickers.dismiss()
  }

  page.on('framenavigated', onNavigated).on('filechooser', onFileChooser)
  screencast(page, onFrame, stop.signal).catch(ignore)

  return {
    tab,
    release,

    async apply(input) {
      if (input.type === 'pick') return pickers.answer(input.id, input.value)
      if (input.type === 'navigate') return void openAddress(guarded, page, input.url).then(notify)
      await devices.apply(input)
      if (mayChangePicker(input)) pickers.refresh()
    },

    leave() {
      if (pickers.isOpen()) send({ type: 'picker' })
      stop.abort()
      release()
      page.off('framenavigated', onNavigated).off('filechooser', onFileChooser)
    },
  }
}
