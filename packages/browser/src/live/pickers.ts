import { setTimeout as sleep } from 'node:timers/promises'
import { createQueue, within } from '@workbench/common'
import type { Frame, JSHandle } from 'playwright-core'
import { z } from 'zod'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { choose, describe, findFocused, type Opened } from './picker-scripts.ts'
import { MAX_OPTIONS, PICKER_FIELDS, type Picker } from './protocol.ts'

const ANSWER_MS = 2000
const CLOSE_TRIES = 10
const CLOSE_STEP_MS = 50
const MAX_LABEL = 200

// The page's own scripts can change what the functions that run there give back.
const text = z.string().max(MAX_LABEL)
const Option = z.object({ label: text, group: text.optional(), disabled: z.boolean() })
const Described = z.union([
  z.object({
    kind: z.literal('select'),
    label: text,
    options: z.array(Option).max(MAX_OPTIONS),
    selected: z.int(),
    leftOut: z.int(),
  }),
  z.object({
    kind: z.enum(PICKER_FIELDS),
    label: text,
    value: text,
    min: text,
    max: text,
    step: text,
  }),
])

async function findOpened(frame: Frame): Promise<JSHandle<Opened | null> | undefined> {
  const found: JSHandle = await frame.evaluateHandle(findFocused)
  const element = found.asElement()
  if (!element) return found
  const inner = await element.contentFrame().finally(() => element.dispose())
  return inner ? findOpened(inner) : undefined
}

/** Chromium draws lists and pickers in windows of their own, which the picture does not show. */
export interface Pickers {
  isOpen(): boolean
  /** Looks for an open one, after input that may have opened or closed it. */
  refresh(): void
  /** Closes it. `value` is an option's index or a field's value, and without one nothing changes. */
  answer(id: number, value: string | undefined): Promise<void>
  dismiss(): void
}

let lastId = 0

export function createPickers(tab: Tab, onChange: (picker: Picker | undefined) => void): Pickers {
  const inTurn = createQueue()
  let open: { id: number; handle: JSHandle<Opened> } | undefined
  let isRefreshWaiting = false

  /** A page that is stuck or gone costs this step alone. */
  const step = (work: () => Promise<unknown>) =>
    inTurn(() => within(ANSWER_MS, work())).then(ignore, ignore)

  function take() {
    const taken = open
    open = undefined
    if (taken) onChange(undefined)
    return taken?.handle
  }

  async function refresh() {
    isRefreshWaiting = false
    const handle = await findOpened(tab.page.mainFrame()).catch(ignore)
    const limits: [number, number] = [MAX_OPTIONS, MAX_LABEL]
    const { data } = Described.safeParse(await handle?.evaluate(describe, limits).catch(ignore))
    take()?.dispose().catch(ignore)
    if (!data) return handle?.dispose()
    open = { id: ++lastId, handle: handle as JSHandle<Opened> }
    onChange({ id: open.id, ...data })
  }

  /** An open picker takes Escape for itself. No release follows, since the page would get that. */
  async function closeNative(handle: JSHandle<Opened>) {
    const isOpen = () => handle.evaluate(({ control }) => control.matches(':open'))
    const key = { type: 'rawKeyDown', key: 'Escape', windowsVirtualKeyCode: 27 } as const
    for (let tries = 0; tries < CLOSE_TRIES && (await isOpen()); tries++) {
      await (await tab.cdp).send('Input.dispatchKeyEvent', key)
      await sleep(CLOSE_STEP_MS)
    }
  }

  async function close(value?: string) {
    const handle = take()
    if (!handle) return
    try {
      await closeNative(handle)
      if (value !== undefined) await handle.evaluate(choose, value)
    } finally {
      handle.dispose().catch(ignore)
    }
  }

  return {
    isOpen: () => open !== undefined,
    refresh() {
      if (isRefreshWaiting) return
      isRefreshWaiting = true
      void step(refresh)
    },
    answer: (id, value) => step(async () => id === open?.id && close(value)),
    dismiss: () => void step(close),
  }
}
