// The slice of the DOM that the in-page functions use. TypeScript's own DOM library would replace
// Node's `fetch` types in the whole program.

export interface Root {
  querySelectorAll(selector: string): Iterable<Element>
}

export interface Element extends Root {
  localName: string
  shadowRoot: Root | null
  parentElement: Element | null
  children: Iterable<Element>
  isContentEditable?: boolean
  editContext?: unknown
  innerText?: string
  value?: string
  type?: string
  form?: Element | null
  labels?: Iterable<Element> | null
  control?: Element | null
  ariaLabelledByElements?: Element[] | null
  getAttribute(name: string): string | null
  matches(selector: string): boolean
  getRootNode(): Root
  closest(selector: string): Element | null
  checkVisibility(options: { visibilityProperty?: boolean; opacityProperty?: boolean }): boolean
  getBoundingClientRect(): { width: number; height: number }
}

export interface PageEvent {
  isTrusted: boolean
  composedPath(): Element[]
  key?: string
  /** On a click, it is 0 unless a pointer made it. */
  detail?: number
  data?: string | null
  inputType?: string
  clipboardData?: { getData(type: string): string } | null
}

export interface Window {
  document: Root
  location: { href: string }
  CSS: { escape(text: string): string }
  Element: new () => Element
  MutationObserver: new (
    listener: (changes: { target: Element; oldValue: string | null }[]) => void,
  ) => { observe(root: Root, options: Record<string, unknown>): void }
  getComputedStyle(element: Element): { cursor: string }
  addEventListener(type: string, listener: (event: PageEvent) => void, capture: true): void
}
