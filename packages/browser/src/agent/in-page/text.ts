import type { DomElement, Part } from './dom.ts'
import type { Look, Sight } from './sight.ts'

/** The text that a person sees in `root`, with a line for each block and a tab between cells. */
export function textOf(sight: Sight, root: DomElement): Part[] {
  const parts: Part[] = []
  let pieces: string[] = []
  /** White space that is written only if more text follows. */
  let gap = ''

  function space(wanted: string) {
    if (wanted === '\t' && !gap.includes('\n')) gap = gap.replace(' ', '') + wanted
    else if (wanted.includes('\n') ? !gap.includes(wanted) : !gap) gap = wanted
  }

  function write(text: string, isPreformatted: boolean) {
    const words = isPreformatted ? text : text.trim()
    if (!isPreformatted && /^\s/.test(text)) space(' ')
    if (!words) return
    if (pieces.length > 0 || parts.length > 0) pieces.push(gap)
    pieces.push(sight.mask(words))
    gap = !isPreformatted && /\s$/.test(text) ? ' ' : ''
  }

  function gapAround({ localName }: DomElement, { display, style }: Look): string {
    if (display === 'table-cell' || display === 'contents') return ''
    if (!/^(inline|ruby)/.test(display)) return localName === 'p' ? '\n\n' : '\n'
    // The items of a menu often have nothing but a margin between them.
    return /^(li|button)$/.test(localName) || style.marginInline !== '0px' ? ' ' : ''
  }

  function writeField(element: DomElement, value: string) {
    const isList = element.options && (element.multiple || (element.size ?? 0) > 1)
    const shown = isList ? [...(element.options ?? [])].map(({ label }) => label).join('\n') : value
    space(' ')
    write(shown || (element.getAttribute('placeholder') ?? ''), true)
    space(' ')
  }

  function visit(element: DomElement, parent?: Look) {
    const look = sight.look(element, parent)
    if (!look) return
    if (look.isFaded) {
      // It may hold an open dialog, which shows all the same.
      for (const item of sight.contentOf(element, look))
        if (typeof item !== 'string') visit(item, look)
      return
    }
    if (element.localName === 'br') {
      gap = gap.includes('\n') ? '\n\n' : '\n'
      return
    }
    const around = gapAround(element, look)
    if (around) space(around)
    const value = look.isSeen ? sight.fieldValue(element) : undefined
    if (value !== undefined) writeField(element, value)
    if (look.isSeen && sight.isFrame(element)) {
      parts.push(pieces.length > 0 || parts.length > 0 ? `${pieces.join('')}\n` : '')
      parts.push({ frame: element, indent: '' })
      pieces = []
      gap = '\n'
    }
    const isPreformatted = look.style.whiteSpaceCollapse !== 'collapse'
    for (const item of sight.contentOf(element, look)) {
      if (typeof item !== 'string') visit(item, look)
      else if (item && look.isSeen) write(item, isPreformatted)
    }
    if (look.display === 'table-cell') space('\t')
    else if (around) space(around)
  }

  visit(root)
  return [...parts, pieces.join('')]
}
