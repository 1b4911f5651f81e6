// This function runs in the page, so it may use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that a person sees counts
import type { Target } from '../action.ts'
import type { Element, Window } from './dom.ts'

declare const window: Window

export type Describe = (element: Element) => Target

/** Gives a function that describes an element as it was when a person first used it. */
export function createDescriber(
  selectorOf: (element: Element, isPassword: boolean) => string | undefined,
): Describe {
  const known = new WeakMap<Element, Target>()
  const revealed = new WeakSet<Element>()
  const documentId = Math.random().toString(36).slice(2)
  let count = 0

  new window.MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (oldValue === 'password') revealed.add(target)
  }).observe(window.document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true })

  function typeOf(element: Element): string {
    const { localName, type = '' } = element
    if (revealed.has(element) || element.matches('input[autocomplete*=password]')) return 'password'
    if (element.control?.matches('[type=checkbox], [type=radio]')) return typeOf(element.control)
    if (element.matches('[role=checkbox], [role=switch]')) return 'checkbox'
    if (localName === 'input') return type === 'image' ? 'submit' : type
    if (localName === 'button') return type === 'submit' && element.form ? 'submit' : 'button'
    if (localName === 'textarea' || localName === 'select') return localName
    if (element.isContentEditable || element.editContext) return 'editor'
    if (element.matches('a[href]:not([href="#"], [href^="javascript:"])')) return 'link'
    const isButton = element.matches('a, summary, [role~=button], [role~=tab], [onclick]')
    return isButton || window.getComputedStyle(element).cursor === 'pointer' ? 'button' : 'other'
  }

  function labelOf(element: Element, type: string): string {
    const isField = type === 'editor' || element.matches('input, textarea, select')
    const isInputButton = isField && (type === 'submit' || type === 'button')
    const [label] = [...(element.labels ?? []), ...(element.ariaLabelledByElements ?? [])]
    const texts = [
      // What a field holds is never its label, since it may be a secret.
      isInputButton ? element.value : isField || type === 'other' ? '' : element.innerText,
      label?.innerText,
      ...['aria-label', 'placeholder', 'title', 'name'].map((name) => element.getAttribute(name)),
    ]
    const text = texts.find((it) => it?.trim()) ?? ''
    return text
      .slice(0, 400)
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/ ?[:*]+$/, '')
      .slice(0, 80)
  }

  function textAround(element: Element): string {
    let holder = element
    const isTooShort = () => (holder.innerText ?? '').trim().length < 60
    while (holder.parentElement && !holder.matches('body') && isTooShort())
      holder = holder.parentElement
    return holder.matches('body') && !element.matches('input')
      ? ''
      : (holder.innerText ?? '').slice(0, 400)
  }

  function showsPassword(element: Element): boolean {
    const seen = { visibilityProperty: true, opacityProperty: true }
    // A form in two parts often keeps an unseen password field for password managers.
    return [...element.getRootNode().querySelectorAll('input[type=password]')].some((it) => {
      const { width, height } = it.getBoundingClientRect()
      const isHidden = it.closest('[aria-hidden=true]') || !it.checkVisibility(seen)
      return !isHidden && width > 20 && height > 5
    })
  }

  function boxesOf(element: Element): Target['boxes'] {
    const BOX = 'input[maxlength="1"]'
    if (!element.matches(BOX)) return undefined
    for (let row = element.parentElement; row; row = row.parentElement) {
      const [first, ...rest] = row.querySelectorAll(BOX)
      // Three boxes may be half of a code.
      if (first && rest.length >= 3) {
        return { count: rest.length + 1, selector: selectorOf(first, false) }
      }
    }
    return undefined
  }

  return (element) => {
    const type = typeOf(element)
    const earlier = known.get(element)
    if (earlier && (earlier.type === type || earlier.type === 'password')) {
      // One button may say "Next" and then "Sign in".
      if (element.matches('input:read-write') || earlier.label === labelOf(element, type)) {
        return earlier
      }
    }
    const hints = ['name', 'id', 'autocomplete', 'inputmode', 'href', 'target', 'role', 'class']
    const target = {
      id: earlier?.id ?? `${documentId}:${count++}`,
      documentId,
      selector: selectorOf(element, type === 'password'),
      label: labelOf(element, type),
      type,
      hints: hints
        .flatMap((name) => element.getAttribute(name)?.slice(0, 100).toLowerCase() ?? [])
        .join(' '),
      around: textAround(element),
      withPassword: showsPassword(element),
      boxes: boxesOf(element),
    }
    known.set(element, target)
    return target
  }
}
