import { createPacer } from '@workbench/common'

/** What a page says, in short. */
export interface PageText {
  title: string
  /** Its main text, with each link's address after it. */
  text: string
  /** The text of what is marked as an error. */
  errors: string[]
}

const MAX_TEXT = 8000
const MAX_DEPTH = 512
const CHUNK = 32 * 1024
const UNSEEN = /^(script|style|svg|template|noscript|select|textarea|dialog)$/
const UNSEEN_CLASS = /(^|[\s-])(hidden|hide|d-none|modal|sr-only)(\s|$)/
const FRAME = /^(nav|header|footer|aside|button|label)$/
const BLOCK = /^(p|div|li|tr|h\d|br|dt|dd|pre|section|article)$/
const ERROR_CLASS =
  /(^|[\s_-])(errors?|errorlist|errornote|alert-danger|invalid-feedback|negative)(\s|$)|error_explanation/i

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim()

export async function pageText(html: string, url: URL): Promise<PageText> {
  const { Parser } = await import('htmlparser2')
  const open: { tag: string; is?: Region; href?: string }[] = []
  type Region = 'unseen' | 'frame' | 'main' | 'title' | 'error'
  const inside = { unseen: 0, frame: 0, main: 0, title: 0, error: 0 }
  const texts = { title: '', all: '', main: '', error: '' }

  function regionOf(tag: string, attributes: Record<string, string | undefined>) {
    const { class: classes = '', id = '', role, style = '', hidden } = attributes
    const isHidden = hidden !== undefined || /display: ?none/.test(style)
    if (UNSEEN.test(tag) || isHidden || UNSEEN_CLASS.test(classes)) return 'unseen'
    if (tag === 'title') return 'title'
    if (tag === 'main' || role === 'main') return 'main'
    if (FRAME.test(tag) || role === 'navigation' || role === 'menu') return 'frame'
    return ERROR_CLASS.test(`${classes} ${id}`) ? 'error' : undefined
  }

  function write(text: string) {
    if (inside.unseen) return
    if (inside.title) texts.title += text
    if (inside.title || inside.frame) return
    if (inside.error) texts.error += text
    texts.all += text
    if (inside.main) texts.main += text
  }

  const parser = new Parser({
    onopentag(tag, attributes) {
      const is = regionOf(tag, attributes)
      if (open.push({ tag, is, href: attributes.href }) > MAX_DEPTH) parser.pause()
      if (is) inside[is]++
    },
    ontext: (text) => write(text.replace(/\s+/g, ' ')),
    onclosetag() {
      const { tag = '', is, href } = open.pop() ?? {}
      const link = tag === 'a' && href && !href.startsWith('#') && URL.parse(href, url.href)
      if (link && link.origin === url.origin && !inside.error) {
        write(` <${link.pathname}${link.search}> `)
      }
      write(BLOCK.test(tag) || is === 'error' ? '\n' : /^t[dh]$/.test(tag) ? ' ' : '')
      if (is) inside[is]--
    },
  })
  const pace = createPacer()
  for (let at = 0; at < html.length && open.length <= MAX_DEPTH; at += CHUNK) {
    await pace()
    parser.write(html.slice(at, at + CHUNK))
  }
  parser.end()

  const linesOf = (text: string) =>
    text
      .slice(0, 20 * MAX_TEXT)
      .split('\n')
      .map(tidy)
      .filter(Boolean)
  const text = linesOf(texts.main.trim() || texts.all).join('\n')
  return {
    title: tidy(texts.title).slice(0, 200),
    text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}\n(The rest is left out.)` : text,
    errors: linesOf(texts.error).slice(0, 5),
  }
}
