import type { DomElement, DomNode, DomRoot, DomWindow, Style } from './dom.ts'

/** How an element that is laid out appears. */
export interface Look {
  style: Style
  display: string
  /** Whether a person can see its own text. */
  isSeen: boolean
  /** It or an ancestor is transparent, or out of reach of any scrolling. */
  isFaded: boolean
  /** It is in a box with no room. An absolute child escapes one that is not positioned. */
  clippedBy?: 'static' | 'positioned'
}

/** What a person sees of one document. Reading, waiting and snapshots all go by it. */
export interface Sight {
  /**
   * A form's fields hide its own members, as `<input name="matches">` does. So a form is read
   * through a stand-in that has only the members.
   */
  shield<Kind extends DomNode>(node: Kind): Kind
  /** Nothing for an element that is not laid out. */
  look(element: DomElement, parent?: Look): Look | undefined
  /** Text and elements in the order shown, through shadow roots and slots, with CSS content. */
  contentOf(element: DomElement, look?: Look): (string | DomElement)[]
  /** What a form field shows. A password shows as dots. */
  fieldValue(element: DomElement): string | undefined
  /** Hides a password that the page repeats outside its field. */
  mask(text: string): string
  isFrame(element: DomElement): boolean
  /** Searches the shadow roots too. */
  findAll(selector: string): DomElement[]
}

/** `roots` has every shadow root of the document, by its host. */
export function createSight(window: DomWindow, roots: Map<DomElement, DomRoot>): Sight {
  const MASK = '••••••'
  /** A shorter password is masked only where it stands alone, or it would riddle the page. */
  const DISTINCT_LENGTH = 6
  const [ELEMENT, TEXT] = [1, 3]
  const NEVER_DRAWN = new Set('defs symbol clipPath mask pattern marker title desc'.split(' '))
  const CHILDLESS = new Set(
    'input textarea select canvas video audio img progress meter'.split(' '),
  )
  const isFrame = (element: DomElement) =>
    /^(i?frame|object)$/.test(element.localName) && Boolean(element.contentWindow)
  const findAll = (selector: string) =>
    [window.document, ...roots.values()].flatMap((root) => [...root.querySelectorAll(selector)])
  const passwords = findAll('input[type=password]')
    .map(({ value = '' }) => value.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)

  function shield<Kind extends DomNode>(node: Kind): Kind {
    if (!(node instanceof window.HTMLFormElement)) return node
    return new Proxy(node, {
      get(form, key) {
        const member =
          key === 'actual' ? form : Reflect.get(window.HTMLFormElement.prototype, key, form)
        return typeof member === 'function' ? member.bind(form) : member
      },
    })
  }
  const styleOf = (element: DomElement, pseudo?: string) =>
    window.getComputedStyle(element.actual ?? element, pseudo)

  function isOutOfReach(element: DomElement, style: Style): boolean {
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect()
    if (width === 0 || height === 0) return false
    if (style.position === 'fixed' && !element.offsetParent) {
      return right <= 0 || bottom <= 0 || left >= window.innerWidth || top >= window.innerHeight
    }
    // The offsets tell what was moved off the page from what has only been scrolled past.
    const { offsetLeft = 0, offsetTop = 0 } = element
    const isLeft = right <= 0 && offsetLeft + width <= 0 && style.direction === 'ltr'
    return isLeft || (bottom <= 0 && offsetTop + height <= 0)
  }

  function hasNoRoom(element: DomElement, style: Style, display: string): boolean {
    if (display === 'inline' || display === 'contents') return false
    const [clipsX, clipsY] = [style.overflowX !== 'visible', style.overflowY !== 'visible']
    // The overflow of these two applies to the window.
    if (!(clipsX || clipsY) || element.matches('html, body')) return false
    const { width, height } = element.getBoundingClientRect()
    return (clipsX && width <= 1) || (clipsY && height <= 1)
  }

  function look(element: DomElement, outer?: Look): Look | undefined {
    const style = styleOf(element)
    const { display } = style
    if (display !== 'contents' && !element.checkVisibility()) return undefined
    if (NEVER_DRAWN.has(element.localName)) return undefined

    const { position } = style
    const isPlaced = position === 'absolute' || position === 'fixed'
    // An open dialog or popover is drawn apart from its ancestors.
    const parent = outer?.isFaded && element.matches(':modal, :popover-open') ? undefined : outer
    const isCutAway =
      isPlaced &&
      (/^rect\((\dpx,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath))
    const isFaded =
      parent?.isFaded ||
      style.opacity === '0' ||
      isCutAway ||
      (isPlaced && isOutOfReach(element, style))
    const escapes = position === 'fixed' || (isPlaced && parent?.clippedBy === 'static')
    let clippedBy = escapes ? undefined : parent?.clippedBy
    if (!clippedBy && hasNoRoom(element, style, display)) clippedBy = 'static'
    if (clippedBy && position !== 'static') clippedBy = 'positioned'
    const isSeen = !isFaded && !clippedBy && style.visibility === 'visible'
    return { style, display, isSeen, isFaded, clippedBy }
  }

  /** Transparent text shows when a background is clipped to it, as in a gradient heading. */
  function hasInk(element: DomElement, style: Style): boolean {
    if (style.fontSize === '0px') return false
    if (!/^rgba\(.*, 0\)$/.test(style.webkitTextFillColor)) return true
    if (style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px') return true
    for (let at: DomElement | null = element; at; at = shield(at).parentElement) {
      if (styleOf(at).backgroundClip.includes('text')) return true
    }
    return style.backgroundClip.includes('text')
  }

  function asShown(text: string, element: DomElement, style: Style): string {
    if (!/\S/.test(text)) return style.whiteSpaceCollapse === 'collapse' ? ' ' : text
    if (!hasInk(element, style)) return ''
    if (style.webkitTextSecurity !== 'none') return MASK
    const spaced = style.whiteSpaceCollapse === 'collapse' ? text.replace(/[ \t\r\n]+/g, ' ') : text
    return style.textTransform === 'uppercase' ? mask(spaced).toUpperCase() : spaced
  }

  function cssContent(element: DomElement, pseudo: string): string {
    const style = styleOf(element, pseudo)
    const { content } = style
    if (!content.includes('"') || style.display === 'none') return ''
    if (style.visibility !== 'visible' || style.opacity === '0') return ''
    let text = ''
    for (const [token, quoted] of content.matchAll(
      /[\w-]+\("(?:\\.|[^"])*"\)|"((?:\\.|[^"])*)"|\//g,
    )) {
      // What follows a slash is for screen readers.
      if (token === '/') break
      text += quoted?.replace(/\\(?:[\da-f]{1,6} ?|(.))/g, (_, plain = ' ') => plain) ?? ''
    }
    // Icon fonts draw characters of the private use areas, which mean nothing as text.
    const words = asShown(text.replace(/\p{Co}/gu, ''), element, style)
    return words && style.display !== 'inline' ? ` ${words} ` : words
  }

  function childrenOf(element: DomElement): DomNode[] {
    const assigned = element.localName === 'slot' ? element.assignedNodes?.() : undefined
    if (assigned?.length) return assigned.map(shield)
    if (element.localName === 'details' && !element.hasAttribute('open')) {
      const summary = element.querySelector(':scope > summary')
      return summary ? [summary] : []
    }
    const children: DomNode[] = []
    const { firstChild } = roots.get(element) ?? element
    for (let next = firstChild; next; ) {
      const child = shield(next)
      children.push(child)
      next = child.nextSibling
    }
    return children
  }

  function contentOf(element: DomElement, own?: Look): (string | DomElement)[] {
    if (CHILDLESS.has(element.localName) || isFrame(element)) return []
    if (own?.style.contentVisibility === 'hidden') return []
    const content: (string | DomElement)[] = [cssContent(element, '::before')]
    for (const child of childrenOf(element)) {
      const text = child.nodeValue ?? ''
      if (child.nodeType === ELEMENT) content.push(child as DomElement)
      else if (child.nodeType === TEXT) content.push(own ? asShown(text, element, own.style) : text)
    }
    content.push(cssContent(element, '::after'))
    return content
  }

  function fieldValue(element: DomElement): string | undefined {
    const { localName } = element
    if (localName !== 'input' && localName !== 'textarea' && localName !== 'select')
      return undefined
    const { type, value = '', options, files } = element
    if (options) {
      const chosen = [...options].filter(({ selected }) => selected)
      return chosen.map(({ label }) => label).join(', ')
    }
    if (files) return [...files].map(({ name }) => name).join(', ')
    if (type === 'checkbox' || type === 'radio' || type === 'hidden') return ''
    const isSecret = type === 'password' || styleOf(element).webkitTextSecurity !== 'none'
    return isSecret && value ? MASK : value
  }

  function hide(text: string, password: string) {
    if (password.length >= DISTINCT_LENGTH) return text.replaceAll(password, MASK)
    if (text.trim() === password) return MASK
    return text.replace(/\S+/g, (word) => (word === password ? MASK : word))
  }
  const mask = (text: string) => passwords.reduce(hide, text)

  return {
    shield,
    look,
    contentOf,
    mask,
    findAll,
    fieldValue,
    isFrame,
  }
}
