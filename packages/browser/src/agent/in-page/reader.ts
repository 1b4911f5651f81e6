import type { DomElement, DomRoot, DomWindow, Part } from './dom.ts'
import type { outlineOf } from './outline.ts'
import type { createSemantics } from './semantics.ts'
import type { createSight } from './sight.ts'
import type { textOf } from './text.ts'

export interface Reading {
  kind: 'text' | 'outline'
  /** The element to read, in place of the whole document. */
  ref?: string
  indent: string
}

/** A part as the server knows it: the length of a text, or the indent of a frame. */
export type PartInfo = number | string

/** Reads one document, and keeps the text, so that only what is asked for crosses to the server. */
export interface Reader {
  /** Begins a search for shadow roots. `prefix` starts this document's refs, unless it has one. */
  begin(prefix: string): string
  /** The next elements that may have a closed shadow root, which only the debugger can tell. */
  nextHosts(): DomElement[]
  addRoot(root: DomRoot): void
  read(reading: Reading): PartInfo[]
  slice(part: number, from: number, to: number): string | undefined
  frameAt(part: number): DomElement | undefined
  /** Whether the text that was read last has these words, in any case and spacing. */
  shows(words: string): boolean
  elementOf(ref: string): DomElement | undefined
}

export interface ReaderParts {
  createSight: typeof createSight
  createSemantics: typeof createSemantics
  textOf: typeof textOf
  outlineOf: typeof outlineOf
}

export function createReader(window: DomWindow, use: ReaderParts): Reader {
  const HOSTS_AT_ONCE = 1000
  const MAY_HOST =
    /-|^(article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span)$/
  const roots = new Map<DomElement, DomRoot>()
  const closedRoots = new WeakMap<DomElement, DomRoot>()
  const known = new WeakMap<DomElement, { ref: string; description: string }>()
  let byRef = new Map<string, DomElement>()
  let hosts: DomElement[] = []
  let parts: Part[] = []
  let refPrefix: string | undefined
  let lastRef = 0

  function search(root: DomRoot) {
    if (root.host) roots.set(root.host, root)
    for (const element of root.querySelectorAll('*')) {
      const inner = element.shadowRoot ?? closedRoots.get(element)
      if (inner) search(inner)
      else if (MAY_HOST.test(element.localName)) hosts.push(element)
    }
  }

  /** A list that reuses its rows changes their names, and an old ref must not act on the new row. */
  function refOf(element: DomElement, description: string): string {
    let entry = known.get(element)
    if (entry?.description !== description)
      entry = { ref: `${refPrefix}e${++lastRef}`, description }
    known.set(element, entry)
    byRef.set(entry.ref, element)
    return entry.ref
  }

  function elementOf(ref: string) {
    const element = byRef.get(ref)
    return element?.isConnected ? element : undefined
  }

  function partsOf({ kind, ref, indent }: Reading): Part[] {
    const root = ref ? elementOf(ref) : window.document.documentElement
    if (!root) return []
    const sight = use.createSight(window, roots)
    if (kind === 'text') return use.textOf(sight, sight.shield(root))
    byRef = new Map()
    return use.outlineOf(sight, use.createSemantics(window, sight), { root, indent, refOf })
  }

  const plain = (text: string) =>
    text
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase()

  return {
    elementOf,
    begin(prefix) {
      roots.clear()
      hosts = []
      search(window.document)
      refPrefix ??= prefix
      return refPrefix
    },
    nextHosts: () => hosts.splice(-HOSTS_AT_ONCE),
    addRoot(root) {
      if (root.host) closedRoots.set(root.host, root)
      search(root)
    },
    read(reading) {
      parts = partsOf(reading)
      return parts.map((part) => (typeof part === 'string' ? part.length : part.indent))
    },
    slice(index, from, to) {
      const part = parts[index]
      return typeof part === 'string' ? part.slice(from, to) : undefined
    },
    frameAt(index) {
      const part = parts[index]
      return typeof part === 'object' ? part.frame : undefined
    },
    shows: (words) =>
      parts.some((part) => typeof part === 'string' && plain(part).includes(plain(words))),
  }
}
