import { childrenNamed, type Element, isElement, textOf, type XmlNode } from './xml.ts'

const KINDS: Record<string, string> = {
  a: 'link',
  time: 'date',
  'ac:emoticon': 'emoji',
  'ac:layout-section': 'row',
  'ac:layout-cell': 'column',
}
const TELLING_ATTRIBUTES = [
  'ri:content-title',
  'ri:filename',
  'ri:value',
  'href',
  'datetime',
  'ac:emoji-fallback',
]

export const isMacro = ({ name }: Element) => name === 'ac:structured-macro' || name === 'ac:macro'

export const parametersOf = (macro: Element) => childrenNamed(macro, 'ac:parameter')

/** What people call the element: `toc macro`, `image`. */
export function kindOf(element: Element): string {
  if (isMacro(element)) return `${element.attributes['ac:name']} macro`
  return KINDS[element.name] ?? element.name.replace(/^ac:/, '')
}

/** The words in an element, so that a reader misses nothing behind its `keep:` link. */
export function wordsIn(node: XmlNode): string {
  if (!isElement(node)) return textOf(node)
  const { name, attributes, children } = node
  const inside = children.map(wordsIn).join(' ')
  if (name === 'ac:parameter') return `${attributes['ac:name']}=${inside.trim()}`
  return [...TELLING_ATTRIBUTES.flatMap((key) => attributes[key] ?? []), inside].join(' ')
}
