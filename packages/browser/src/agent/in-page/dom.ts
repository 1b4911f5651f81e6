// The functions in this folder are sent to a page as source text, so they may import only types.
// The server is compiled without the DOM's types, and this is the slice of them that they use.

export interface DomNode {
  nodeType: number
  nodeValue: string | null
  textContent: string
  firstChild: DomNode | null
  nextSibling: DomNode | null
}

export interface DomRoot extends DomNode {
  host?: DomElement
  querySelectorAll(selector: string): Iterable<DomElement>
  getElementById(id: string): DomElement | null
}

/** An optional member belongs to some kinds of element only. */
export interface DomElement extends DomNode {
  localName: string
  isConnected: boolean
  /** Only on a form's stand-in, which `Sight.shield` makes: the form itself. */
  actual?: DomElement
  parentElement: DomElement | null
  shadowRoot: DomRoot | null
  getRootNode(): DomRoot
  getAttribute(name: string): string | null
  hasAttribute(name: string): boolean
  hasAttributes(): boolean
  matches(selector: string): boolean
  querySelector(selector: string): DomElement | null
  checkVisibility(): boolean
  getBoundingClientRect(): Record<'left' | 'right' | 'top' | 'bottom' | 'width' | 'height', number>
  dispatchEvent(event: Event): boolean
  assignedNodes?(): DomNode[]
  contentWindow?: unknown
  offsetParent?: DomElement | null
  offsetLeft?: number
  offsetTop?: number
  isContentEditable?: boolean
  type?: string
  value?: string
  label?: string
  multiple?: boolean
  size?: number
  checked?: boolean
  indeterminate?: boolean
  selected?: boolean
  control?: DomElement | null
  options?: Iterable<DomElement>
  files?: Iterable<{ name: string }> | null
}

export type Style = Record<
  | 'clip'
  | 'clipPath'
  | 'content'
  | 'contentVisibility'
  | 'cursor'
  | 'direction'
  | 'display'
  | 'fontSize'
  | 'marginInline'
  | 'opacity'
  | 'overflowX'
  | 'overflowY'
  | 'position'
  | 'backgroundClip'
  | 'textShadow'
  | 'textTransform'
  | 'visibility'
  | 'webkitTextFillColor'
  | 'webkitTextSecurity'
  | 'webkitTextStrokeWidth'
  | 'whiteSpaceCollapse',
  string
>

export interface DomWindow {
  document: DomRoot & { documentElement: DomElement | null; baseURI: string }
  HTMLFormElement: { new (): DomElement; prototype: DomElement }
  innerWidth: number
  innerHeight: number
  getComputedStyle(element: DomElement, pseudo?: string): Style
  DataTransfer: new () => { items: { add(file: File): void }; files: Iterable<File> }
}

/** A stretch of a document's text, or the place of a frame's. */
export type Part = string | { frame: DomElement; indent: string }
