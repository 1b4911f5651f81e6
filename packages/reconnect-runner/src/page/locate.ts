// These functions run in the page, so each may use nothing from outside its own body.
import type { Element, Root, Window } from './dom.ts'

declare const window: Window

export interface Query {
  selector: string
  /** What the element must be fit for, besides being visible. */
  use: 'fill' | 'click' | 'see'
}

export function locate({ selector, use }: Query): Element | 'absent' | 'bad-selector' {
  const CONTROLS = 'a, button, input[type=submit], [role~=button], [role~=link]'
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
    return tidy(element.innerText ?? '')
  }

  function byLabel(label: string): Element | undefined {
    const words = tidy(label.trim().replace(/^(["'])(.+)\1$/, '$2'))
    const matching = select(window.document, CONTROLS).filter((it) => labelOf(it).includes(words))
    // "Sign in" means that button, even while it is disabled, and not "Sign in with Google".
    const exact = matching.filter(
      (it) => labelOf(it) === words && it.checkVisibility({ visibilityProperty: true }),
    )
    return (exact.length > 0 ? exact : matching).find(isFit)
  }

  // Until its scripts have run, a form may drop what is typed or submit without them.
  const [load] = window.performance.getEntriesByType('navigation')
  if (load?.domContentLoadedEventEnd === 0) return 'absent'

  if (selector.startsWith('text=')) return byLabel(selector.slice('text='.length)) ?? 'absent'
  try {
    return select(window.document, selector).find(isFit) ?? 'absent'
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

/** Resolves after the tasks that an event has queued, such as a form's submission. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve))
}
