// The slice of the DOM that the in-page functions use. TypeScript's own DOM library would replace
// Node's `fetch` types in every program that imports this package.

export interface Root {
  querySelectorAll(selector: string): Iterable<Element>
  elementFromPoint(x: number, y: number): Element | null
}

export interface Element {
  ownerDocument: Root
  isConnected: boolean
  shadowRoot: Root | null
  innerText?: string
  textContent: string | null
  getAttribute(name: string): string | null
  labels?: Iterable<Element> | null
  matches(selector: string): boolean
  contains(other: Element | null): boolean
  getRootNode(): Root
  checkVisibility(options: { visibilityProperty: boolean }): boolean
  getClientRects(): Iterable<{ x: number; y: number; width: number; height: number }>
  scrollIntoView(options: { block: 'center'; inline: 'center'; behavior: 'instant' }): void
  dispatchEvent(event: Event): boolean
  focus(): void
}

export interface Input extends Element {
  value: string
}

interface Storage {
  getItem(key: string): string | null
}

type EventClass = new (type: string, init: Record<string, unknown>) => Event

export interface Window {
  top: Window | null
  origin: string
  isSecureContext: boolean
  location: { origin: string; protocol: string; hostname: string }
  document: Root
  localStorage: Storage
  sessionStorage: Storage
  performance: { getEntriesByType(type: 'navigation'): { domContentLoadedEventEnd: number }[] }
  getComputedStyle(element: Element): { cursor: string }
  HTMLInputElement: new () => Input
  InputEvent: EventClass
  KeyboardEvent: EventClass
}
