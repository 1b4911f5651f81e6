import { z } from 'zod'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { type LiveInput, MAX_TEXT_LENGTH, VIEWPORT } from './protocol.ts'

// A drag may leave the picture.
const clamped = (max: number) => z.number().transform((value) => Math.min(Math.max(value, 0), max))
const point = { x: clamped(VIEWPORT.width), y: clamped(VIEWPORT.height) }
const delta = z.number().min(-100_000).max(100_000)
const text = z.string().max(MAX_TEXT_LENGTH)

export const LiveInputSchema: z.ZodType<LiveInput> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('mouse'),
    action: z.enum(['move', 'down', 'up']),
    ...point,
    button: z.enum(['left', 'middle', 'right']).optional(),
    clickCount: z.int().min(0).pipe(clamped(3)).optional(),
  }),
  z.object({ type: z.literal('wheel'), ...point, deltaX: delta, deltaY: delta }),
  z.object({
    type: z.literal('key'),
    action: z.enum(['down', 'up']),
    key: z.string().min(1).max(32),
  }),
  z.object({ type: z.literal('text'), text }),
  z.object({ type: z.literal('compose'), text }),
  z.object({ type: z.literal('answer'), id: z.int(), accept: z.boolean(), text: text.optional() }),
  z.object({ type: z.literal('extend') }),
  z.object({ type: z.literal('pick'), id: z.int(), value: text.optional() }),
  z.object({ type: z.literal('show'), id: z.int().optional() }),
  z.object({ type: z.literal('close'), id: z.int() }),
  z.object({ type: z.literal('navigate'), url: text }),
  z.object({ type: z.literal('back') }),
  z.object({ type: z.literal('forward') }),
  z.object({ type: z.literal('reload') }),
])

const SHORTCUT_KEYS = ['Control', 'ControlOrMeta']
const isCharacter = (key: string) => [...key].length === 1

/** A person's mouse and keyboard on one page. */
export interface InputDevices {
  apply(input: LiveInput): Promise<void>
  /** Lifts every key. A modifier left down would change whatever is typed next. */
  release(): void
}

export function createInputDevices({ page, cdp }: Tab): InputDevices {
  const { keyboard, mouse } = page
  const held = new Set<string>()

  async function keyUp(key: string) {
    if (held.delete(key)) await keyboard.up(key)
  }

  async function keyDown(key: string) {
    // Windows sends Control along with AltGr.
    if (key === 'AltGraph') return keyUp('Control')
    const shortcut = SHORTCUT_KEYS.some((modifier) => held.has(modifier))
    // Chromium has one clipboard, which agents' tabs share. A paste arrives as text.
    if (shortcut && /^[cxv]$/i.test(key)) return
    // Playwright knows a US keyboard only, on which Alt makes no characters.
    const foreign = /[^ -~]/.test(key) || (held.has('Alt') && /\W/.test(key))
    if (isCharacter(key) && foreign && !shortcut) return keyboard.insertText(key)
    held.add(key)
    await keyboard.down(key)
  }

  async function apply(input: LiveInput): Promise<void> {
    switch (input.type) {
      case 'mouse': {
        const { action, x, y, button, clickCount } = input
        await mouse.move(x, y)
        if (action !== 'move') await mouse[action]({ button, clickCount: clickCount || 1 })
        return
      }
      case 'wheel':
        await mouse.move(input.x, input.y)
        return mouse.wheel(input.deltaX, input.deltaY)
      case 'key': {
        // A Mac's Command key does the same whatever system the server runs.
        const key = input.key === 'Meta' ? 'ControlOrMeta' : input.key
        return input.action === 'down' ? keyDown(key) : keyUp(key)
      }
      case 'text':
        return keyboard.insertText(input.text)
      case 'compose': {
        const { text } = input
        const caret = { selectionStart: text.length, selectionEnd: text.length }
        await (await cdp).send('Input.imeSetComposition', { text, ...caret })
        return
      }
      case 'back':
        return void page.goBack({ waitUntil: 'commit' }).catch(ignore)
      case 'forward':
        return void page.goForward({ waitUntil: 'commit' }).catch(ignore)
      case 'reload':
        return void page.reload({ waitUntil: 'commit' }).catch(ignore)
    }
  }

  return {
    apply,
    release() {
      for (const key of held) keyUp(key).catch(ignore)
    },
  }
}
