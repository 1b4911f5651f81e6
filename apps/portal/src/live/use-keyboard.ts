import { MAX_TEXT_LENGTH } from '@workbench/browser/live'
import { type ComponentProps, useRef } from 'react'
import { changeModifiers, isForPage, modifiersOf, press, retype, type Send } from './keys.ts'

// A phone's keyboard reports no Backspace in an empty field.
const PADDING = ' '

/**
 * Drives an unseen text area that stands in for the page's fields. Keys go as keys. What an input
 * method or a phone's keyboard writes there is mirrored edit by edit, so it shows while composing.
 */
export function useKeyboard(send: Send, warn: (message: string) => void) {
  const field = useRef<HTMLTextAreaElement>(null)
  const state = useRef({ text: PADDING, modifiers: [] as string[], afterEscape: false }).current

  function reset() {
    state.text = PADDING
    if (!field.current) return
    field.current.value = PADDING
    field.current.setSelectionRange(PADDING.length, PADDING.length)
  }

  function hold(modifiers: string[]) {
    changeModifiers(state.modifiers, modifiers).forEach(send)
    state.modifiers = modifiers
  }

  function fits(text: string) {
    if (text.length <= MAX_TEXT_LENGTH) return true
    warn(`Nothing was pasted: the limit is ${MAX_TEXT_LENGTH.toLocaleString('en')} characters.`)
    return false
  }

  const props: ComponentProps<'textarea'> = {
    ref: field,
    onFocus: reset,
    onBlur: () => hold([]),
    onCompositionEnd: ({ currentTarget }) => mirror(currentTarget.value, false),
    onInput: ({ currentTarget, nativeEvent }) =>
      mirror(currentTarget.value, nativeEvent.isComposing),
    onKeyUp: (event) => hold(modifiersOf(event)),
    onKeyDown(event) {
      hold(modifiersOf(event))
      if (!isForPage(event)) return
      const isLeaving = state.afterEscape && event.key === 'Tab'
      state.afterEscape = event.key === 'Escape'
      if (isLeaving) return
      event.preventDefault()
      press(event.key).forEach(send)
    },
    onPaste(event) {
      event.preventDefault()
      const text = event.clipboardData.getData('text/plain')
      if (fits(text)) send({ type: 'text', text })
    },
  }

  function mirror(text: string, isComposing: boolean) {
    if (fits(text)) retype(state.text, text).forEach(send)
    state.text = text
    if (!isComposing) reset()
  }

  return {
    props,
    /** Call it before a click, so that a word half composed is not edited in the next field. */
    focus() {
      state.afterEscape = false
      field.current?.focus({ preventScroll: true })
      reset()
    },
  }
}
