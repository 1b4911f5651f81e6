import type { LiveInput } from '@workbench/browser/live'
import type { KeyboardEvent } from 'react'

export type Send = (input: LiveInput) => void

const EDITING_KEY = /^(Enter|Tab|Backspace|Delete|Escape|Home|End|Page(Up|Down)|Arrow\w+)$/
const isCharacter = (key: string) => [...key].length === 1

export function modifiersOf(event: KeyboardEvent): string[] {
  // Windows reports AltGr, which types a character, as Control and Alt.
  const names = event.getModifierState('AltGraph')
    ? (['Shift'] as const)
    : (['Shift', 'Control', 'Alt', 'Meta'] as const)
  return names.filter((name) => event.getModifierState(name))
}

/** Apps use Control with a letter, as for saving. The clipboard, reloading, tabs and zoom stay with the person's own browser. */
const PAGE_SHORTCUT = /^[abd-kmosuyz]$/i

export function isForPage(event: KeyboardEvent): boolean {
  const { key, keyCode, nativeEvent } = event
  // 229 is a key that an input method has taken. Its text arrives as an edit.
  if (nativeEvent.isComposing || keyCode === 229) return false
  if (EDITING_KEY.test(key)) return true
  const isShortcut = modifiersOf(event).some((name) => name === 'Control' || name === 'Meta')
  return isShortcut ? PAGE_SHORTCUT.test(key) : isCharacter(key)
}

/** Down and up at once, since macOS reports no release while Command is held. */
export function press(key: string): LiveInput[] {
  return [
    { type: 'key', action: 'down', key },
    { type: 'key', action: 'up', key },
  ]
}

export function changeModifiers(held: string[], wanted: string[]): LiveInput[] {
  const change = (action: 'down' | 'up', keys: string[], apartFrom: string[]) =>
    keys
      .filter((key) => !apartFrom.includes(key))
      .map((key): LiveInput => ({ type: 'key', action, key }))
  return [...change('up', held, wanted), ...change('down', wanted, held)]
}

/** Text goes as a key where it can be one, since some forms listen for nothing else. */
export function typed(text: string): LiveInput[] {
  if (isCharacter(text)) return press(text === '\n' ? 'Enter' : text)
  return text ? [{ type: 'text', text }] : []
}
