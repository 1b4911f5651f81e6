// This function runs in the page, so it may use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that a person sees counts
import type { Report } from '../action.ts'
import type { Element, PageEvent, Window } from './dom.ts'
import type { Describe } from './target.ts'

declare const window: Window

/** Reports what a person does in this document. A value longer than `maxChars` is left out. */
export function listen(send: (json: string) => void, describe: Describe, maxChars: number): void {
  const CONTROLS =
    'a, button, input, textarea, select, label, summary, [onclick], [role~=button], [role~=link], [role~=tab], [role=checkbox], [role=switch]'
  /** A longer value is reported once the keys pause, and not at each one. */
  const SHORT_CHARS = 1000
  const reported = new WeakMap<Element, string>()
  const keyed = new WeakMap<Element, string>()
  let pending: { field: Element; timer: NodeJS.Timeout } | undefined
  /** The browser follows Enter in a form, and a click on a label, with a click of its own. */
  let echo: 'submit' | Element | undefined

  const report = (action: Report) => send(JSON.stringify(action))
  const about = (element: Element) => ({
    url: window.location.href.slice(0, 4000),
    target: describe(element),
  })

  function fieldOf(event: PageEvent): Element | undefined {
    const [element] = event.composedPath()
    if (!(element instanceof window.Element)) return undefined
    return element.editContext || element.matches('select, :read-write') ? element : undefined
  }

  /** Many code editors take keys through an unseen element, which does not hold their text. */
  function isKeyCatcher(field: Element) {
    if (field.editContext) return true
    const { width, height } = field.getBoundingClientRect()
    const isSeen = width > 12 && height > 2 && field.checkVisibility({ opacityProperty: true })
    return field.localName === 'textarea' && !isSeen
  }

  const read = (field: Element) => keyed.get(field) ?? field.value ?? field.innerText ?? ''

  function flush() {
    if (!pending) return
    const { field, timer } = pending
    pending = undefined
    clearTimeout(timer)
    const value = read(field)
    if (value === reported.get(field) || value.length > maxChars) return
    reported.set(field, value)
    report({ kind: 'fill', value, ...about(field) })
  }

  function changed(field: Element, waitMs = 200) {
    if (pending?.field !== field) flush()
    clearTimeout(pending?.timer)
    pending = { field, timer: setTimeout(flush, waitMs) }
    if (waitMs > 0 && (reported.get(field) ?? '').length <= SHORT_CHARS) flush()
  }

  /** A script may take a key or a paste and write the field itself, with no `input` event. */
  function mayChange(field: Element) {
    if (pending?.field === field) return
    reported.set(field, read(field))
    changed(field, 0)
  }

  function append(field: Element, edit: (text: string) => string) {
    keyed.set(field, edit(keyed.get(field) ?? ''))
    changed(field)
  }

  function expectEcho(from: typeof echo) {
    echo = from
    setTimeout(() => {
      echo = undefined
    }, 100)
  }

  function on(type: string, listener: (event: PageEvent, field?: Element) => void) {
    window.addEventListener(
      type,
      (event) => event.isTrusted && listener(event, fieldOf(event)),
      true,
    )
  }

  on('beforeinput', ({ data, inputType }, field) => {
    if (field && data && inputType === 'insertText' && isKeyCatcher(field)) {
      append(field, (text) => text + data)
    }
  })

  on('input', (_, field) => {
    if (field && !isKeyCatcher(field)) changed(field)
  })

  on('paste', ({ clipboardData }, field) => {
    if (!field) return
    if (isKeyCatcher(field)) append(field, (text) => text + (clipboardData?.getData('text') ?? ''))
    else mayChange(field)
  })

  on('keydown', ({ key }, field) => {
    if (!field) return
    if (isKeyCatcher(field)) {
      if (key === 'Enter') append(field, (text) => `${text}\n`)
      if (key === 'Backspace') append(field, (text) => text.slice(0, -1))
    } else if (key === 'Enter' && field.localName === 'input') {
      flush()
      report({ kind: 'press', key, ...about(field) })
      expectEcho('submit')
    } else mayChange(field)
  })

  on('click', (event, field) => {
    flush()
    const path = event.composedPath().filter((it) => it instanceof window.Element)
    const isPointer = (it: Element) => window.getComputedStyle(it).cursor === 'pointer'
    const element = path.find((it) => it.matches(CONTROLS)) ?? path.findLast(isPointer) ?? path[0]
    if (!element || field || element === echo || (echo === 'submit' && !event.detail)) return
    if (element.control?.matches(':read-write, select')) return
    report({ kind: 'click', ...about(element) })
    if (element.control) expectEcho(element.control)
  })

  on('focusout', flush)
}
