import type { DomElement, Part } from './dom.ts'
import type { Semantics } from './semantics.ts'
import type { Look, Sight } from './sight.ts'

interface Item {
  /** Absent for an option of a `<select>`, which is chosen by its label. */
  element?: DomElement
  role: string
  name: string
  states: string[]
  children: Child[]
}

type Child = Item | string

export interface OutlineOptions {
  root: DomElement
  indent: string
  refOf(element: DomElement, description: string): string
}

/** The accessibility tree of `root`, with one line for each element that matters. */
export function outlineOf(sight: Sight, semantics: Semantics, options: OutlineOptions): Part[] {
  const MAX_NAME_LENGTH = 300
  /** An empty box of this size may be a place to drop something. */
  const LEAST_BOX = 24
  const PRESSED = /^(button|link|tab|option|checkbox|radio|switch|menuitem\w*)$/
  const FIELD = /^(textbox|searchbox|combobox|listbox|slider|spinbutton)$/
  const NAMED_BY_TEXT = /^(heading|cell|gridcell|columnheader|rowheader|treeitem|tooltip)$/
  const HAND = /^(pointer|move|grab)$/

  const isText = (child: Child) => typeof child === 'string'
  const tidy = (text: string) =>
    sight.mask(
      text
        .replace(/[\u200b\u00ad]/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
  const wordsIn = (children: Child[]): string =>
    children
      .map((child) => (isText(child) ? child : child.name || wordsIn(child.children)))
      .join(' ')
  const hasControl = (children: Child[]): boolean =>
    children.some(
      (child) =>
        !isText(child) &&
        (PRESSED.test(child.role) ||
          FIELD.test(child.role) ||
          child.role === 'iframe' ||
          hasControl(child.children)),
    )

  /** Joins neighbouring texts, and drops the blank ones. */
  function joined(children: Child[]): Child[] {
    const result: Child[] = []
    let text = ''
    for (const child of [...children, undefined]) {
      if (typeof child === 'string') text += child
      else {
        const words = text && tidy(text)
        if (words) result.push(words)
        if (child) result.push(child)
        text = ''
      }
    }
    return result
  }

  function fieldContent(element: DomElement, value: string): Child[] {
    if (!element.options) return /^(button|submit|reset)$/.test(element.type ?? '') ? [] : [value]
    return [...element.options].map((option) => ({
      role: 'option',
      name: tidy(option.label ?? ''),
      states: [
        option.selected ? 'selected' : '',
        option.matches(':disabled') ? 'disabled' : '',
      ].filter(Boolean),
      children: [],
    }))
  }

  /** A page makes a plain element clickable in these ways. The cursor is inherited. */
  function isHandle(element: DomElement, { style }: Look, parent?: Look): boolean {
    if (HAND.test(style.cursor) && style.cursor !== parent?.style.cursor) return true
    if (element.localName === 'label') return element.control?.checkVisibility() === false
    return element.matches('[onclick], [draggable=true], [tabindex="0"]')
  }

  function isRoomy(element: DomElement): boolean {
    const { width, height } = element.getBoundingClientRect()
    return width >= LEAST_BOX && height >= LEAST_BOX
  }

  /** Text that is there only for screen readers still names the button or link that holds it. */
  function visit(element: DomElement, into: Child[], parent?: Look, isInControl = false) {
    const look = sight.look(element, parent)
    // A closed menu may be parked off the page, and then only ARIA says that it is out of use.
    if (!look || (look.isFaded && element.getAttribute('aria-hidden') === 'true')) return
    const role = semantics.roleOf(element)
    const isPressed = PRESSED.test(role)
    const isVisible = look.style.visibility === 'visible'
    // Pages lay transparent controls over drawn ones, and show others only under the pointer.
    const isListed = look.isSeen || (isVisible && (isPressed || FIELD.test(role)))
    const showsText = look.isSeen || (isVisible && (isPressed || isInControl))
    const value = isListed ? sight.fieldValue(element) : undefined
    const content: Child[] = value === undefined ? [] : fieldContent(element, value)
    for (const item of sight.contentOf(element, look)) {
      if (typeof item !== 'string') visit(item, content, look, isPressed || isInControl)
      else if (item && showsText) content.push(item)
    }

    const isInline = /^(inline|contents)$/.test(look.display) && element.localName !== 'br'
    function unwrap() {
      if (!isInline) into.push(' ')
      for (const child of content) into.push(child)
      if (!isInline) into.push(' ')
    }
    if (!isListed) return unwrap()

    let name = semantics.labelOf(element)
    const placeholder = element.getAttribute('placeholder')
    const hint = placeholder || element.getAttribute('title') || ''
    const isPlain = role === 'generic' && !name && !hint && !isHandle(element, look, parent)
    if (isPlain && isInline) return unwrap()
    let children = joined(content)
    if (isPlain) {
      const [only] = children
      const isWrapper = children.length === 1 && only && !isText(only)
      const isEmpty = !only && !isRoomy(element)
      if (isWrapper || isEmpty || !parent || /^table-.*group$/.test(look.display)) return unwrap()
    }
    if (role === 'img' && !name && !hint && element.hasAttribute('alt')) return

    const isNamedByContent =
      isPressed || role === 'heading' || (NAMED_BY_TEXT.test(role) && children.every(isText))
    if (isNamedByContent && value === undefined) {
      const words = wordsIn(children).trim()
      if (words.length <= MAX_NAME_LENGTH) name ||= words
      if (tidy(name) === tidy(words) && !hasControl(children)) children = []
    }
    const states = role === 'generic' && isPlain ? [] : semantics.statesOf(element, role)
    if (name && placeholder && name !== placeholder) states.push(`placeholder=${placeholder}`)
    if (role !== 'generic' && element.matches(':focus')) states.push('active')
    if (!isPressed && look.style.cursor === 'pointer' && parent?.style.cursor !== 'pointer') {
      states.push('cursor=pointer')
    }
    into.push({ element, role, name: tidy(name || hint), states, children })
  }

  const parts: Part[] = []
  let lines: string[] = []

  function write(item: Child, indent: string) {
    if (isText(item)) return void lines.push(`${indent}- text: ${item}\n`)
    const { element, role, name, states, children } = item
    let line = name ? `${tidy(role)} ${JSON.stringify(name)}` : tidy(role)
    const ref = element && options.refOf(element.actual ?? element, line)
    if (ref) line += ` [ref=${ref}]`
    for (const state of states) line += ` [${tidy(state)}]`
    const [only] = children
    if (children.length === 1 && only && isText(only))
      return void lines.push(`${indent}- ${line}: ${only}\n`)
    lines.push(`${indent}- ${line}\n`)
    for (const child of children) write(child, `${indent}  `)
    if (!element || !sight.isFrame(element)) return
    parts.push(lines.join(''), { frame: element, indent: `${indent}  ` })
    lines = []
  }

  const top: Child[] = []
  visit(options.root, top)
  for (const item of joined(top)) write(item, options.indent)
  return [...parts, lines.join('')]
}
