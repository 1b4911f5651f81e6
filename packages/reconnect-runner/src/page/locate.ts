// These functions run in the page, so each may use nothing from outside its own body.
import type { Element, Root, Window } from './dom.ts'

declare const window: Window

export interface Query {
  selector: string
  /** What the element must be fit for, besides being visible. */
  use: 'fill' | 'click' | 'see'
}

export function locate({ selector, use }: Query): Element | 'absent' | 'bad-selector' {
  const ROLES = ['button', 'link', 'menuitem', 'option', 'tab'].map((role) => `[role~=${role}]`)
  const CONTROLS = `a, button, summary, input[type=submit], input[type=button], ${ROLES.join()}`
  const tidy = (text: string) => text.replace(/\s+/g, ' ').trim().normalize().toLowerCase()

  function select(root: Root, css: string): Element[] {
    const shadows = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? [])
    return [...root.querySelectorAll(css), ...shadows.flatMap((shadow) => select(shadow, css))]
  }

  function isFit(element: Element): boolean {
    const hasSize = [...element.getClientRects()].some((box) => box.width > 0 && box.height > 0)
    if (!hasSize || !element.checkVisibility({ visibilityProperty: true })) return false
    if (use === 'fill') return element.matches('input:read-write')
    return use === 'see' || !element.matches(':disabled, [aria-disabled=true]')
  }

  function labelOf(element: Element): string {
    if (element instanceof window.HTMLInputElement) return tidy(element.value)
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of a label
    return tidy(element.innerText ?? '') || tidy(element.getAttribute('aria-label') ?? '')
  }

  function byLabel(label: string): Element | undefined {
    const words = tidy(label.trim().replace(/^(["'])(.+)\1$/, '$2'))
    const matching = select(window.document, CONTROLS).filter((it) => labelOf(it).includes(words))
    // "Sign in" means that button, even while it is disabled, and not "Sign in with Google".
    const exact = matching.filter(
      (it) => labelOf(it) === words && it.checkVisibility({ visibilityProperty: true }),
    )
    if (matching.length > 0) return (exact.length > 0 ? exact : matching).find(isFit)
    // Some apps make a button of any element, and only the mouse pointer shows it.
    return select(window.document, 'body *').find(
      (it) =>
        tidy(it.textContent ?? '') === words &&
        window.getComputedStyle(it).cursor === 'pointer' &&
        isFit(it),
    )
  }

  /** The parts of a selector list. A label may hold commas, so `text=` takes all that follows. */
  function alternatives(list: string): string[] {
    if (list.startsWith('text=')) return [list]
    let depth = 0
    for (const { 0: token, index } of list.matchAll(
      /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[(),]/g,
    )) {
      if (token === '(') depth++
      if (token === ')') depth--
      if (token === ',' && depth === 0) {
        return [list.slice(0, index), ...alternatives(list.slice(index + 1).trimStart())]
      }
    }
    return [list]
  }

  // Until its scripts have run, a form may drop what is typed or submit without them.
  const [load] = window.performance.getEntriesByType('navigation')
  if (load?.domContentLoadedEventEnd === 0) return 'absent'

  try {
    // The list's order counts and not the page's, so that a broad fallback never beats an exact match.
    for (const one of alternatives(selector)) {
      const found = one.startsWith('text=')
        ? byLabel(one.slice('text='.length))
        : select(window.document, one).find(isFit)
      if (found) return found
    }
    return 'absent'
  } catch {
    return 'bad-selector'
  }
}

/** A point where a click lands on the element, or null while something covers it. */
export function clickPoint(this: Element): { x: number; y: number } | null {
  this.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
  const targets = [this, ...(this.labels ?? [])]
  const centres = [...this.getClientRects()].map(({ x, y, width, height }) => ({
    x: x + width / 2,
    y: y + height / 2,
  }))
  const reachable = centres.find(({ x, y }) => {
    const hit = this.getRootNode().elementFromPoint(x, y)
    return targets.some((target) => target.contains(hit))
  })
  return reachable ?? null
}

export function focus(this: Element): boolean {
  this.focus()
  return this.matches(':focus')
}

export function mayMoveOn(): boolean {
  if (window.location.protocol === 'chrome-error:') return false
  return [...window.document.querySelectorAll('script, meta[http-equiv=refresh i]')].length > 0
}

/** Resolves after the tasks that an event has queued, such as a form's submission. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve))
}
