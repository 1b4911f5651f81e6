// This function runs in the page, so it may use nothing from outside its own body.
// biome-ignore-all lint/performance/useDomNodeTextContent: only the text that a person sees counts
import type { Element, Root, Window } from './dom.ts'

declare const window: Window

/** A selector that finds this visible element alone, by traits that the next load will have too. */
export function selectorOf(element: Element, isPassword: boolean): string | undefined {
  const CONTROLS = 'a, button, input[type=submit], [role~=button], [role~=link]'
  const tidy = (text = '') => text.replace(/\s+/g, ' ').trim()
  const textOf = (it: Element) => tidy(it.localName === 'input' ? it.value : it.innerText)

  const rootsIn = (root: Root): Root[] => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((it) =>
      it.shadowRoot ? rootsIn(it.shadowRoot) : [],
    ),
  ]
  const roots = rootsIn(window.document)

  function isVisible(it: Element) {
    const { width, height } = it.getBoundingClientRect()
    return width > 0 && height > 0 && it.checkVisibility({ visibilityProperty: true })
  }

  function matchesOf(selector: string): Element[] {
    if (!selector.startsWith('text=')) {
      return roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter(isVisible)
    }
    const words = selector.slice('text='.length).toLowerCase()
    return matchesOf(CONTROLS).filter((it) => textOf(it).toLowerCase() === words)
  }

  /** People write names in words. Generated ones have digits, random capitals or few vowels. */
  function isWritten(name: string) {
    const plain = name.replace(/2fa|oauth2|auth0/gi, '')
    if (!/^[a-z_\-.[\]/ ]*$/i.test(plain) || /^_r_/i.test(plain)) return false
    const words = plain.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []
    const isChopped = /[A-Z]/.test(plain) && words.filter((word) => word.length < 3).length > 1
    return !isChopped && !words.some((word) => /[^aeiouy]{5}/i.test(word))
  }

  function by(it: Element, name: string, isLasting: (value: string) => boolean): string[] {
    const value = it.getAttribute(name)
    if (!value || value.length > 100 || /[\n"\\]/.test(value) || !isLasting(value)) return []
    return [`[${name}="${value}"]`]
  }

  /** Shown text lasts, unless it holds a count, a date or the like. */
  const isShown = (text: string) => !/\d\d/.test(text)

  function traitsOf(it: Element): string[] {
    const link = it.getAttribute('href') ?? it.getAttribute('action') ?? ''
    const [path = ''] = link.split('?')
    const attribute = it.localName === 'form' ? 'action' : 'href'
    const names = by(it, 'name', isWritten)
    const isPath = /[a-z]/i.test(path) && isWritten(path)
    return [
      ...names,
      ...by(it, 'autocomplete', (value) => /username|email|password|one-time-code/.test(value)),
      ...by(it, 'type', (value) => value === 'password' || value === 'email'),
      ...names.flatMap((name) => by(it, 'value', isWritten).map((value) => name + value)),
      ...by(it, 'data-testid', isWritten),
      ...(isPath ? [`[${attribute}${path === link ? '' : '^'}="${path}"]`] : []),
      ...['aria-label', 'placeholder', 'title'].flatMap((name) => by(it, name, isShown)),
      ...by(it, 'id', isWritten),
    ].map((trait) => window.CSS.escape(it.localName) + trait)
  }

  function* candidates(): Generator<string> {
    const tag = window.CSS.escape(element.localName)
    const text = element.matches(CONTROLS) ? textOf(element) : ''
    const byText = text && text.length <= 60 && isShown(text) ? [`text=${text}`] : []
    const own = traitsOf(element)
    // A button's words outlast its id, which may be generated and still look like a word.
    yield* own.filter((trait) => !trait.includes('[id='))
    yield* byText
    yield* own

    for (const box of element.control ? traitsOf(element.control) : []) {
      yield `label:has(${box})`
      yield `${box} ~ label`
      yield `label:has(~ ${box})`
    }

    const [typed] = by(element, 'type', isWritten)
    const kind = tag + (typed ?? (tag === 'button' || tag === 'input' ? ':not([type])' : ''))
    const fields = [...(element.form?.querySelectorAll('input:not([type=hidden])') ?? [])]
    const others = fields.filter((it) => it !== element).flatMap(traitsOf)
    for (const field of others) yield `form:has(${field}) ${kind}`
    const classes = tidy(element.getAttribute('class') ?? '').split(' ')
    for (const name of classes) {
      const isState = /focus|hover|active|valid|dirty|touched|pristine|^css-|^sc-/.test(name)
      if (name && !isState && isWritten(name)) yield `${tag}.${window.CSS.escape(name)}`
    }

    // Failing all that, its position under the nearest ancestor that can be named.
    let path = ''
    for (let it = element; it.parentElement; it = it.parentElement) {
      const parent = it.parentElement
      const twins = [...parent.children].filter((child) => child.localName === it.localName)
      const position = twins.length > 1 ? `:nth-of-type(${twins.indexOf(it) + 1})` : ''
      path = ` > ${window.CSS.escape(it.localName)}${position}${path}`
      const isLandmark = parent.matches('form, dialog, main, body')
      for (const anchor of traitsOf(parent)) yield anchor + path
      if (isLandmark) yield parent.localName + path
    }
    yield kind
  }

  // A password that the person has revealed is hidden again on the next load.
  if (isPassword && element.type !== 'password') {
    return traitsOf(element).find((it) => it.includes('[name=')) ?? 'input[type="password"]'
  }
  for (const selector of candidates()) {
    const [first, second] = matchesOf(selector)
    if (first === element && !second) return selector
  }
  return undefined
}
