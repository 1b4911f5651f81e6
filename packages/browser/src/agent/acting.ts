import { setTimeout as sleep } from 'node:timers/promises'
import { VIEWPORT } from '../live/protocol.ts'
import type { Args } from '../tools/commands.ts'
import { elementOf, type Step } from './session.ts'

const SCROLL_SETTLE_MS = 150

export async function type(step: Step, { ref, text, submit }: Args<'type'>) {
  const { signal, tab } = step
  if (ref) await (await elementOf(step, ref)).fill(text, { signal })
  else {
    for (const character of text) {
      signal.throwIfAborted()
      await tab.page.keyboard.type(character)
    }
  }
  if (submit) await tab.page.keyboard.press('Enter')
  return {}
}

export async function select(step: Step, { ref, options }: Args<'select'>) {
  const list = await elementOf(step, ref)
  return { selected: await list.selectOption(options, { signal: step.signal }) }
}

export async function pressKey(step: Step, { key, ref }: Args<'key'>) {
  const { keyboard } = step.tab.page
  if (ref) await (await elementOf(step, ref)).focus()
  await keyboard.press(key).catch(async (error) => {
    // Playwright leaves the modifiers down when the last key is one it does not know.
    for (const modifier of ['Control', 'Alt', 'Shift', 'Meta']) await keyboard.up(modifier)
    throw error
  })
  return {}
}

const DIRECTIONS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const

export async function scroll(step: Step, { direction, screens, ref }: Args<'scroll'>) {
  const { signal, tab } = step
  const { mouse } = tab.page
  if (ref) await (await elementOf(step, ref)).hover({ force: true, signal })
  else await mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2)
  if (direction) {
    const [across, down] = DIRECTIONS[direction]
    await mouse.wheel(across * screens * VIEWPORT.width, down * screens * VIEWPORT.height)
    await sleep(SCROLL_SETTLE_MS)
  }
  const { cssVisualViewport: view, cssContentSize: content } = await (await tab.cdp).send(
    'Page.getLayoutMetrics',
  )
  return { scrollX: view.pageX, scrollY: view.pageY, pageHeight: content.height }
}
