import { within } from '@workbench/common'
import type { BrowserContext, Frame, Page } from 'playwright-core'
import type { StoredItem } from './infer/tokens.ts'
import { CODE, UNSAFE } from './infer/words.ts'

/** A page that hangs, or shows a dialog, never answers. */
const ANSWER_MS = 3000
const MAX_FRAMES = 20
const MAX_CONTROLS = 300
const CONTROLS = 'input, a[href], button'

/** What the window asks the person for. `maybe` is a bare page, such as "Approve on your phone". */
export type Prompt = 'password' | 'code' | 'maybe'

interface Control {
  tag: string
  type: string
  isSeen: boolean
  hints: string
}

interface ControlElement {
  localName: string
  type?: string
  textContent: string | null
  getAttribute(name: string): string | null
  checkVisibility(options: Record<string, boolean>): boolean
  getBoundingClientRect(): { width: number }
}

/** It runs in the page. */
function describe(elements: ControlElement[], most: number): Control[] {
  const NAMES = ['name', 'id', 'autocomplete', 'inputmode', 'placeholder', 'aria-label', 'href']
  const inputs = elements.filter((it) => it.localName === 'input' && it.type !== 'hidden')
  const others = elements.filter((it) => it.localName !== 'input')
  return [...inputs.slice(0, most), ...others.slice(0, most)].map((it) => ({
    tag: it.localName,
    type: it.getAttribute('maxlength') === '1' ? 'box' : (it.type ?? ''),
    isSeen:
      it.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      it.getBoundingClientRect().width > 5,
    hints: [...NAMES.map((name) => it.getAttribute(name)), it.textContent].join(' ').slice(0, 300),
  }))
}

function promptOf(controls: Control[], isFrame: boolean): Prompt | undefined {
  const shown = controls.filter(({ isSeen }) => isSeen)
  const fields = shown.filter(
    ({ tag, type, hints }) =>
      tag === 'input' && /text|tel|number|email|password|box/.test(type) && !/search/i.test(hints),
  )
  if (fields.some(({ type }) => type === 'password')) return 'password'
  const [first] = fields
  const isCode = fields.length === 1 && first && CODE.test(first.hints)
  if (isCode || fields.filter(({ type }) => type === 'box').length >= 4) return 'code'
  const canLogOut = controls.some(({ tag, hints }) => tag !== 'input' && UNSAFE.test(hints))
  const isBare = shown.length <= (fields.length > 0 ? 12 : 4)
  return isBare && !canLogOut && !isFrame ? 'maybe' : undefined
}

/** What any of the window's pages asks for. It rejects if a page does not answer. */
export async function promptIn(context: BrowserContext): Promise<Prompt | undefined> {
  async function ask(frame: Frame) {
    const isFrame = frame.parentFrame() !== null
    const asking = async () => {
      if (isFrame && !(await (await frame.frameElement()).isVisible())) return undefined
      return promptOf(await frame.locator(CONTROLS).evaluateAll(describe, MAX_CONTROLS), isFrame)
    }
    // A frame that never loads must not keep the login from being noticed.
    return within(ANSWER_MS, asking()).catch((error) =>
      isFrame ? undefined : Promise.reject(error),
    )
  }
  const frames = context.pages().flatMap((page) => page.frames().slice(0, MAX_FRAMES))
  const prompts = await Promise.all(frames.map(ask))
  return (['password', 'code', 'maybe'] as const).find((it) => prompts.includes(it))
}

declare const window: Record<`${StoredItem['storage']}Storage`, Record<string, string>>

/** What the page has in web storage, but for values that are too large to be a login's. */
export function storageOf(page: Page): Promise<StoredItem[]> {
  const reading = page.evaluate(() =>
    (['local', 'session'] as const).flatMap((storage) =>
      Object.entries(window[`${storage}Storage`])
        .filter(([key, value]) => key.length < 500 && value.length < 50_000)
        .slice(0, 200)
        .map(([key, value]) => ({ storage, key, value })),
    ),
  )
  return within(ANSWER_MS, reading).catch(() => [])
}
