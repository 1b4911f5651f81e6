import { createPacer } from '@workbench/common'
import { Parser } from 'htmlparser2'
import { type Button, type Choice, showField, showList, tidy } from './controls.ts'
import { type Attributes, isDialog, isHidden, isNotice } from './visibility.ts'
import { Writer } from './writer.ts'

/** A form that the page shows. `slot` is the index in `parts` that is kept for its id. */
export interface ShownForm {
  slot: number
  buttons: Button[]
}

export interface Converted {
  title: string
  parts: string[]
  /** Each has the index that `readForms` gives it. */
  forms: Map<number, ShownForm>
  /** Where in `parts` the page's own content starts, after its menus. */
  main: number
  /** The ranges of `parts` that are the site's messages, such as an error beside a field. */
  notices: [start: number, end: number][]
  /** It has scripts, and next to nothing else. */
  isShell: boolean
  /** It is nested too deeply to read to its end. */
  isCut: boolean
}

export interface ConvertOptions {
  url: URL
  /** How to write a link's address. */
  pathOf(url: URL): string
  /** It may stop once it has written more characters than this. */
  enough: number
}

export const FORM_ID_LENGTH = 8
const CHUNK = 16 * 1024
/** The parser's time grows with the square of the depth. `readForms` stops at the same one. */
const MAX_DEPTH = 512
const MAX_ADDRESS = 2000
/** A page with less text than this has nothing to read. */
const SHELL_TEXT = 150

const setOf = (tags: string) => new Set(tags.split(' '))
const PARAGRAPHS = setOf('p table article section main header footer figure hr')
const LINES = setOf(
  'div br ul ol dl dt dd nav aside address details summary fieldset legend caption figcaption center',
)
const MARKS = new Map(Object.entries({ strong: '**', b: '**', del: '~~', s: '~~' }))

/** What to do when an element ends. */
type End = (() => void) | undefined

/** Turns HTML into Markdown in one pass, with no tree. Other work gets its turns meanwhile. */
export async function toMarkdown(html: string, options: ConvertOptions): Promise<Converted> {
  const out = new Writer()
  const forms = new Map<number, ShownForm>()
  const notices: Converted['notices'] = []
  /** The open elements, outermost first. */
  const tags: string[] = []
  const ends: End[] = []
  /** The buttons of each form that has an `id`, by which a button outside it can name it. */
  const buttonsById = new Map<string, Button[]>()
  const start: { main?: number; heading?: number } = {}
  const seen = { forms: 0, text: 0, script: false, base: false }
  /** How many of each are open. */
  const inside = { hidden: 0, cell: 0, code: 0, link: 0, notice: 0 }
  let title: string | undefined
  let base = options.url.href
  let isCut = false
  let captured: string[] | undefined
  let form: { buttons: Button[]; hidden: Set<string> } | undefined
  let choices: Choice[] | undefined
  let list: { next?: number } = {}
  let table = { rows: 0, cells: 0 }

  function resolve(address: string | undefined): URL | undefined {
    const url = address === undefined ? null : URL.parse(address, base)
    const isUseful = url && /^(https?|mailto|tel):$/.test(url.protocol)
    return isUseful && url.href.length <= MAX_ADDRESS ? url : undefined
  }

  function addressOf(address: string | undefined): string | undefined {
    const url = address && !address.startsWith('#') && resolve(address)
    if (!url) return undefined
    const path = options.pathOf(url).replaceAll('|', '%7C')
    return /[()]/.test(path) ? `<${path}>` : path
  }

  function count(what: keyof typeof inside, end?: End): End {
    inside[what]++
    return () => {
      inside[what]--
      end?.()
    }
  }

  /** Takes an element's text in place of writing it. */
  function capture(end: (text: string) => void): End {
    const outer = captured
    const own: string[] = []
    captured = own
    return () => {
      captured = outer
      end(own.join(''))
    }
  }

  function block(lines: 1 | 2, open?: () => End): End {
    out.break(lines)
    const end = open?.()
    return () => {
      end?.()
      out.break(lines)
    }
  }

  function marked(opening: string, closing = '', ifEmpty?: string): End {
    const close = out.open(opening)
    const { length } = out
    out.inline++
    return () => {
      if (ifEmpty && out.length === length) out.words(ifEmpty)
      out.inline--
      if (close()) out.append(closing)
    }
  }

  function token(text: string) {
    out.space()
    const index = out.write(text)
    out.space()
    return index
  }

  function openForm({ id, method, action }: Attributes, isShown: boolean): End {
    if (form) return undefined
    const index = seen.forms++
    const own = { buttons: buttonsOf(id) ?? [], hidden: new Set<string>() }
    form = own
    if (!isShown) return undefined
    out.break(1)
    token('{form')
    forms.set(index, { slot: token('?'.repeat(FORM_ID_LENGTH)), buttons: own.buttons })
    const target = resolve(action || undefined) ?? options.url
    // An action's query may hold a token, as a hidden field does.
    const path = options.pathOf(target).split(/[?#;]/)[0]
    token(`${method?.toUpperCase() === 'POST' ? 'POST' : 'GET'} ${path}}`)
    return () => {
      token(own.hidden.size > 0 ? `{end form, hidden: ${[...own.hidden].join(' ')}}` : '{end form}')
      out.break(1)
    }
  }

  function buttonsOf(id: string | undefined): Button[] | undefined {
    if (id && !buttonsById.has(id)) buttonsById.set(id, [])
    return id ? buttonsById.get(id) : undefined
  }

  function addButton(attributes: Attributes, text: string) {
    const { name, value = '', formaction, formmethod: method, title } = attributes
    const label = tidy(tidy(text) || attributes['aria-label'] || title || name || 'Submit')
    const buttons = buttonsOf(attributes.form) ?? form?.buttons
    const isRepeat = buttons?.at(-1)?.label === label
    buttons?.push({ label, name, value, action: resolve(formaction), method })
    if (!isRepeat) token(`{button ${label}}`)
  }

  function openControl(tag: string, attributes: Attributes): End {
    const { name, value, disabled, alt } = attributes
    const given = attributes.type?.toLowerCase()
    const type = tag === 'input' ? given || 'text' : tag === 'button' ? given || 'submit' : tag
    const isOwned = form !== undefined || attributes.form !== undefined
    // Without a script, a button that sends no form does nothing.
    if (type === 'button' || type === 'reset' || (type === 'submit' && !isOwned)) {
      return isOwned ? count('hidden') : block(1)
    }
    if (type === 'submit' || type === 'image') {
      if (!isOwned) return undefined
      if (tag === 'input') return void addButton(attributes, value ?? alt ?? '')
      return capture((text) => addButton(attributes, text))
    }
    const isField = isOwned && name && disabled === undefined
    if (type === 'hidden') return void (isField && form?.hidden.add(name))
    if (tag === 'select') {
      const own: Choice[] = []
      choices = own
      return capture(() => {
        choices = undefined
        if (isField) token(showList(attributes, own))
        else out.words(` ${own.find((it) => it.isChosen)?.label ?? ''} `)
      })
    }
    if (tag === 'textarea') {
      return capture((text) => {
        const content = text.replace(/^\r?\n/, '')
        if (isField) token(showField(tag, attributes))
        if (content) out.fenced(content)
      })
    }
    if (isField) token(showField(type, attributes))
    else if (type === 'checkbox') token(attributes.checked === undefined ? '[ ]' : '[x]')
    else if (value && type !== 'password' && type !== 'radio') out.words(` ${value} `)
    return undefined
  }

  function openTable(): End {
    return block(2, () => {
      const outer = table
      table = { rows: 0, cells: 0 }
      return () => (table = outer)
    })
  }

  /** Older sites lay a page out in a table, so one in a cell is the data, and keeps its own rows. */
  function openInnerTable(): End {
    const around = [out.inline, inside.cell] as const
    table.rows++
    out.write('')
    out.inline = inside.cell = 0
    const end = openTable()
    return () => {
      end?.()
      out.write('')
      ;[out.inline, inside.cell] = around
    }
  }

  function openRow(): End {
    const own = table
    own.cells = 0
    return block(1, () => {
      const close = out.open('|')
      return () => {
        if (close() && own.rows++ === 0) out.append(`\n${out.indent}|${'-|'.repeat(own.cells)}`)
      }
    })
  }

  function openCell({ colspan }: Attributes): End {
    const span = Math.min(Math.max(Math.trunc(Number(colspan)) || 1, 1), 20)
    table.cells += span
    out.inline++
    return count('cell', () => {
      out.inline--
      out.endCell('|'.repeat(span))
    })
  }

  function openElement(tag: string, attributes: Attributes): End {
    switch (tag) {
      case 'a': {
        const address = inside.link === 0 && addressOf(attributes.href)
        if (!address) return undefined
        if (out.endsWithLink()) out.space()
        return count(
          'link',
          marked('[', `](${address})`, attributes['aria-label'] ?? attributes.title),
        )
      }
      case 'img':
      case 'iframe':
      case 'frame': {
        const label = tag === 'img' ? tidy(attributes.alt ?? '') : (attributes.title ?? 'frame')
        const address = label && inside.link === 0 && addressOf(attributes.src)
        if (address) token(`${tag === 'img' ? '!' : ''}[${tidy(label)}](${address})`)
        else if (tag === 'img' && label) out.words(` ${label} `)
        return count('hidden')
      }
      case 'h1':
      case 'h2':
      case 'h3':
      case 'h4':
      case 'h5':
      case 'h6':
        if (tag === 'h1') start.heading ??= out.parts.length
        return block(2, () => marked(out.inline ? '' : `${'#'.repeat(Number(tag[1]))} `))
      case 'ul':
      case 'ol':
        return block(1, () => {
          const outer = list
          list = { next: tag === 'ol' ? Number(attributes.start) || 1 : undefined }
          return () => (list = outer)
        })
      case 'li': {
        const mark = list.next === undefined ? '- ' : `${list.next++}. `
        return block(1, () => out.open(out.inline ? '' : mark, ' '.repeat(mark.length)))
      }
      case 'blockquote':
        return block(2, () => out.open(out.inline ? '' : '> ', '> '))
      case 'pre':
        return capture((text) => text.trim() && out.fenced(text.replace(/^\r?\n/, '').trimEnd()))
      case 'code':
        return inside.code > 0 ? undefined : count('code', marked('`', '`'))
      case 'table':
        return inside.cell > 0 && inside.link === 0 ? openInnerTable() : openTable()
      case 'tr':
        return out.inline ? block(1) : openRow()
      case 'td':
      case 'th':
        return out.inline ? block(1) : openCell(attributes)
      case 'noscript': {
        const [from, formsBefore] = [out.parts.length, forms.size]
        // Advice to turn scripts on would send an agent away from a page that it can read.
        return block(
          1,
          () => () =>
            out.dropIf(
              from,
              (text) => forms.size === formsBefore && /^.{0,200}javascript.{0,200}$/is.test(text),
            ),
        )
      }
      case 'input':
      case 'button':
      case 'select':
      case 'textarea':
        return openControl(tag, attributes)
    }
    if (isDialog(attributes)) {
      return block(1, () => {
        const close = out.open('{dialog} ')
        return () => close() && token('{end dialog}')
      })
    }
    const mark = MARKS.get(tag)
    if (mark) return marked(mark, mark)
    return PARAGRAPHS.has(tag) ? block(2) : LINES.has(tag) ? block(1) : undefined
  }

  function readHead(tag: string, attributes: Attributes) {
    if (tag === 'script') seen.script = true
    if (tag === 'base' && !seen.base && attributes.href) {
      seen.base = true
      base = resolve(attributes.href)?.href ?? base
    }
    if (tag === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh') {
      const address = addressOf(/url\s*=\s*['"]?([^'"]+)/i.exec(attributes.content ?? '')?.[1])
      if (address && inside.hidden === 0) token(`[This page goes on to another](${address})`)
    }
  }

  /** A new row or cell ends the last one. The parser misses that if the last left a tag open. */
  function endEarlier(tag: string) {
    const kind = tag === 'tr' ? /^t[rdh]$/ : /^t[dh]$/
    const from = tags.lastIndexOf('table') + 1
    const first = tags.findIndex((it, at) => at >= from && kind.test(it))
    for (let at = tags.length - 1; first >= 0 && at >= first; at--) {
      ends[at]?.()
      ends[at] = undefined
      tags[at] = ''
    }
  }

  function open(tag: string, attributes: Attributes): End {
    if (tag === 'td' || tag === 'th' || tag === 'tr') endEarlier(tag)
    readHead(tag, attributes)
    const isShown = inside.hidden === 0 && !isHidden(tag, attributes)
    const endForm = tag === 'form' ? openForm(attributes, isShown && !captured) : undefined
    if (!isShown) {
      // An editor that a script builds often hides the field that it fills.
      const isField = /^(input|textarea|select)$/.test(tag) && attributes.type !== 'submit'
      if (isField && attributes.name) form?.hidden.add(attributes.name)
      return count('hidden')
    }
    if (tag === 'form') return endForm
    if (tag === 'title') return capture((text) => (title ??= tidy(text)))
    if (tag === 'option' && attributes.disabled === undefined) {
      const isChosen = attributes.selected !== undefined
      return capture((text) => {
        choices?.push({ value: attributes.value ?? tidy(text), label: tidy(text), isChosen })
      })
    }
    if (captured) return void (tag === 'br' && captured.push('\n'))

    const from = out.parts.length
    if (tag === 'main' || attributes.role === 'main') start.main ??= from
    const end = openElement(tag, attributes)
    if (inside.notice > 0 || !isNotice(tag, attributes)) return end
    return count('notice', () => {
      end?.()
      notices.push([from, out.parts.length])
    })
  }

  const parser = new Parser({
    onopentag(tag, attributes: Attributes) {
      isCut ||= ends.length >= MAX_DEPTH
      if (isCut) return parser.pause()
      ends.push(open(tag, attributes))
      tags.push(tag)
    },
    ontext(text) {
      if (inside.hidden > 0 || isCut) return
      if (captured) return void captured.push(text)
      const safe = inside.cell > 0 ? text.replaceAll('|', '\\|') : text
      if (seen.text < SHELL_TEXT) seen.text += tidy(text).length
      // A listing of source code is often a table with a line in each row, and its indents matter.
      if (inside.code > 0 && inside.cell > 0) out.write(safe.replace(/[\r\n]/g, ''))
      else out.words(inside.link > 0 ? safe.replace(/[[\]]/g, '\\$&') : safe)
    },
    onclosetag(tag) {
      if (isCut) return
      tags.pop()
      ends.pop()?.()
      if (tag === 'form') form = undefined
    },
  })
  const pace = createPacer()
  let at = 0
  for (; at < html.length && !isCut && out.length <= options.enough; at += CHUNK) {
    parser.write(html.slice(at, at + CHUNK))
    await pace()
  }
  const isWhole = at >= html.length && !isCut
  if (isWhole) parser.end()

  const hasContent = seen.text >= SHELL_TEXT || forms.size > 0 || out.length > 4 * SHELL_TEXT
  const isShell = isWhole && seen.script && !hasContent
  const main = start.main ?? start.heading ?? 0
  return { title: title ?? '', parts: out.parts, forms, main, notices, isShell, isCut }
}
