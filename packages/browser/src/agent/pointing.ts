import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import type { ElementHandle } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { VIEWPORT } from '../live/protocol.ts'
import type { Args } from '../tools/commands.ts'
import { SCALE } from './screenshot.ts'
import { elementOf, type Step } from './session.ts'

/** Pages begin a drag only once the pointer has gone a few pixels with the button down. */
const NUDGE = 8
const DRAG_STEPS = 8
/** Libraries find the drop target on a timer, some time after the pointer has arrived. */
const DRAG_SETTLE_MS = 100

/** An element by its ref, or else a point in a screenshot. */
interface Target {
  ref?: string
  x?: number
  y?: number
}

const onPage = ({ x = 0, y = 0 }: Target) => [x / SCALE, y / SCALE] as const

export async function click(step: Step, args: Target & Partial<Args<'click'>>) {
  const how = { button: args.button, clickCount: args.double ? 2 : 1 }
  if (!args.ref) await step.tab.page.mouse.click(...onPage(args), how)
  else {
    const element = await elementOf(step, args.ref)
    await element.click({ ...how, noWaitAfter: true, signal: step.signal })
  }
  return {}
}

export async function hover(step: Step, target: Target) {
  if (!target.ref) await step.tab.page.mouse.move(...onPage(target))
  else await (await elementOf(step, target.ref)).hover({ signal: step.signal })
  return {}
}

/** The middle of the part that is in the window, since a canvas may be far larger than that. */
async function middleOf(element: ElementHandle, signal: AbortSignal) {
  await element.scrollIntoViewIfNeeded({ signal })
  const box = await element.boundingBox()
  if (!box)
    throw new CodedError('INVALID_ARGS', 'The element is not visible. See browser_snapshot.')
  const middle = (start: number, size: number, end: number) =>
    (Math.max(start, 0) + Math.min(start + size, end)) / 2
  return [
    middle(box.x, box.width, VIEWPORT.width),
    middle(box.y, box.height, VIEWPORT.height),
  ] as const
}

/** Moves the real pointer, so it serves HTML drag and drop and pages that follow the pointer alike. */
export async function drag(step: Step, { toRef, toX, toY, ...from }: Args<'drag'>) {
  const { signal } = step
  const { mouse, keyboard } = step.tab.page
  const source = from.ref ? await elementOf(step, from.ref) : undefined
  const target = toRef ? await elementOf(step, toRef) : undefined
  // This waits until nothing covers it.
  await source?.hover({ signal })
  const [x, y] = source ? await middleOf(source, signal) : onPage(from)
  await mouse.move(x, y)
  signal.throwIfAborted()
  await mouse.down()
  try {
    await mouse.move(x + NUDGE, y + NUDGE, { steps: 2 })
    const end = target ? await middleOf(target, signal) : onPage({ x: toX, y: toY })
    await mouse.move(...end, { steps: DRAG_STEPS })
    await sleep(DRAG_SETTLE_MS, undefined, { signal })
    await mouse.move(...end)
  } catch (error) {
    // Letting go here would drop it in the wrong place.
    await keyboard.press('Escape').catch(ignore)
    await mouse.move(x, y).catch(ignore)
    throw error
  } finally {
    await mouse.up()
  }
  return {}
}
