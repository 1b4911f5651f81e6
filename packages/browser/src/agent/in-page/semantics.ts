import type { DomElement, DomWindow } from './dom.ts'
import type { Sight } from './sight.ts'

/** An element's ARIA role, name and states, after https://www.w3.org/TR/html-aam-1.0/. */
export interface Semantics {
  roleOf(element: DomElement): string
  /** The name that labels and attributes give it. Its content may give one if they do not. */
  labelOf(element: DomElement): string
  statesOf(element: DomElement, role: string): string[]
}

export function createSemantics(window: DomWindow, sight: Sight): Semantics {
  const MAX_URL_LENGTH = 2000
  const table = (pairs: string) =>
    new Map(pairs.split(/\s+/).map((pair) => [pair.split(':')[0], pair.split(':').at(-1)]))
  const BY_TAG = table(`article aside:complementary blockquote button canvas caption dd:definition
    details:group dialog dt:term fieldset:group figure footer:contentinfo form
    h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading header:banner hr:separator
    img li:listitem main menu:list meter nav:navigation ol:list output:status p:paragraph
    progress:progressbar search summary:button table td:cell textarea:textbox th:columnheader tr:row
    ul:list video audio`)
  const BY_TYPE = table(`button checkbox file:button image:button number:spinbutton radio
    range:slider reset:button search:searchbox submit:button`)
  const STATES = 'checked disabled expanded invalid pressed required selected level'.split(' ')

  // Chromium searches the whole document each time that a field is asked for its labels.
  const labelsByField = new Map<DomElement, DomElement[]>()
  for (const label of sight.findAll('label')) {
    const { control } = label
    if (control) labelsByField.set(control, [...(labelsByField.get(control) ?? []), label])
  }

  function roleOf(element: DomElement): string {
    if (sight.isFrame(element)) return 'iframe'
    const [given] = element.getAttribute('role')?.trim().split(/\s/) ?? []
    if (given) return /^(none|presentation)$/.test(given) ? 'generic' : given
    const { localName } = element
    if (localName === 'input') return BY_TYPE.get(element.type) ?? 'textbox'
    if (localName === 'select')
      return element.multiple || (element.size ?? 0) > 1 ? 'listbox' : 'combobox'
    if (localName === 'a' && element.hasAttribute('href')) return 'link'
    if (localName === 'th' && element.getAttribute('scope') === 'row') return 'rowheader'
    if (element.hasAttribute('contenteditable') && element.isContentEditable) return 'textbox'
    return BY_TAG.get(localName) ?? 'generic'
  }

  /** A label names its field even while the label is hidden. */
  function wordsIn(element: DomElement, named: DomElement, isHidden: boolean): string {
    if (element === named && sight.fieldValue(element) !== undefined) return ''
    const look = sight.look(element)
    if (!look && (!isHidden || element.matches('script, style'))) return ''
    const given =
      sight.fieldValue(element) ?? element.getAttribute('aria-label') ?? element.getAttribute('alt')
    if (given !== null) return ` ${given} `
    const words = sight
      .contentOf(element, look)
      .map((item) => (typeof item === 'string' ? item : wordsIn(item, named, isHidden)))
      .join('')
    return look?.display === 'inline' ? words : ` ${words} `
  }

  function labelOf(element: DomElement): string {
    const wordsOf = (labels: (DomElement | null)[]) =>
      labels
        .flatMap((label) => (label ? [sight.shield(label)] : []))
        .map((label) => wordsIn(label, element, !sight.look(label)))
        .join(' ')
        .trim()
    const { localName } = element
    const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? []
    const isButton = localName === 'input' && /^(button|submit|reset)$/.test(element.type ?? '')
    return (
      wordsOf(ids.map((id) => element.getRootNode().getElementById(id))) ||
      element.getAttribute('aria-label')?.trim() ||
      (isButton && (element.value || element.type)) ||
      wordsOf(labelsByField.get(element) ?? []) ||
      (localName === 'fieldset' && wordsOf([element.querySelector(':scope > legend')])) ||
      (localName === 'svg' && element.querySelector(':scope > title')?.textContent) ||
      element.getAttribute('alt') ||
      ''
    )
  }

  function addressOf(href: string): string {
    const { baseURI } = window.document
    if (!URL.canParse(href, baseURI) || href.startsWith('#')) return href
    const url = new URL(href, baseURI)
    if (url.protocol === 'data:') return 'data:…'
    const isHere = url.origin !== 'null' && baseURI.startsWith(`${url.origin}/`)
    return isHere ? url.pathname + url.search + url.hash : url.href
  }

  function nativeStates(element: DomElement, role: string): Record<string, unknown> {
    const { localName } = element
    if (role === 'heading') return { level: /^h(\d)$/.exec(localName)?.[1] }
    if (localName === 'summary') return { expanded: element.parentElement?.hasAttribute('open') }
    if (!/^(input|select|textarea|button)$/.test(localName)) return {}
    return {
      checked: element.indeterminate ? 'mixed' : element.checked,
      disabled: element.matches(':disabled'),
      required: element.hasAttribute('required'),
    }
  }

  function statesOf(element: DomElement, role: string): string[] {
    const native = nativeStates(element, role)
    const states: string[] = []
    const hasAttributes = element.hasAttributes()
    for (const name of STATES) {
      const value = String(
        native[name] || (hasAttributes && element.getAttribute(`aria-${name}`)) || false,
      )
      if (value !== 'false') states.push(value === 'true' ? name : `${name}=${value}`)
    }
    if (
      element.localName === 'input' &&
      /^(file|date|time|month|week|color)/.test(element.type ?? '')
    ) {
      states.push(`type=${element.type}`)
    }
    const amount = /^(progress|meter)$/.test(element.localName) ? 'value' : 'aria-valuenow'
    if (hasAttributes && element.hasAttribute(amount))
      states.push(`value=${element.getAttribute(amount)}`)
    if (element.getAttribute('draggable') === 'true') states.push('draggable')
    const href = role === 'link' && element.getAttribute('href')
    if (href) states.push(`url=${addressOf(href).slice(0, MAX_URL_LENGTH)}`)
    return states
  }

  return { roleOf, labelOf, statesOf }
}
