import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { createPacer } from '@workbench/common'
import { excerpt, type Form, readForms } from '@workbench/plugin-sdk'
import { decodeBuffer, getEncoding } from 'encoding-sniffer'
import { type Button, tidy } from './controls.ts'
import { FORM_ID_LENGTH, toMarkdown } from './markdown.ts'
import { CSRF_FIELD, pathOf, type Site } from './site.ts'

export interface Html {
  url: URL
  text: string
  /** The page's charset, in which a browser sends its forms. */
  encoding: string
}

export interface PageForm extends Form {
  /** How the Markdown names it. */
  key: string
  buttons: Button[]
}

export interface Page {
  title?: string
  markdown: string
  forms: PageForm[]
  /** Why the Markdown is not all that a person would see. */
  note?: string
  /** The site's messages, such as an error beside a field. */
  notices(): string[]
  /** The Markdown without the menus before it. */
  content(): string
}

const MAX_MARKDOWN = 30_000_000
const MAX_TITLE = 300
const MAX_NOTICES = 5

/** Decodes as a browser does: by a byte order mark, the header's charset, or a `<meta>` tag. */
export function decode(bytes: Buffer, charset: string | undefined) {
  const defaultEncoding = isUtf8(bytes) ? 'UTF-8' : 'windows-1252'
  const options = { transportLayerEncodingLabel: charset, defaultEncoding }
  return { text: decodeBuffer(bytes, options), encoding: getEncoding(bytes, options) }
}

export async function readPage(site: Site, html: Html, enough = MAX_MARKDOWN): Promise<Page> {
  const { url, text } = html
  const page = await toMarkdown(text, {
    url,
    pathOf: (link) => pathOf(site, link),
    enough: Math.min(enough, MAX_MARKDOWN),
  })
  const { parts } = page
  const all = page.forms.size > 0 ? (await readForms(text, url)).forms : []
  const keys = await keysOf(all)
  const forms = [...page.forms].flatMap(([index, { slot, buttons }]) => {
    const [form, key] = [all[index], keys[index]]
    if (!form || !key) return []
    parts[slot] = key
    return { ...form, key, buttons }
  })
  const markdown = parts.join('')
  const note =
    (page.isShell &&
      `This page has little or nothing to read until its scripts run. Use a tool of ${site.name} that was learned for the job, the site's JSON (with the header Accept: application/json), or the browser tools.`) ||
    (page.isCut && 'The rest of this page is nested too deeply to read. Use the browser tools.') ||
    (markdown.length > MAX_MARKDOWN && 'The rest of this page is too long to read.')
  return {
    title: excerpt(page.title, MAX_TITLE) || undefined,
    markdown,
    forms,
    note: note || undefined,
    notices: () =>
      page.notices
        .filter(([start, end]) => end > start)
        .slice(0, MAX_NOTICES)
        .map((range) => excerpt(tidy(parts.slice(...range).join('')), MAX_TITLE)),
    content: () => parts.slice(page.main).join('').trim(),
  }
}

/**
 * Names each form by what it does. Its place would not do: once a list has gained a row, the third
 * Delete form is another row's. Forms that look alike are told apart by the hidden values in which
 * they differ. Other hidden values are left out, since they may change with each load.
 */
async function keysOf(forms: Form[]): Promise<string[]> {
  const pace = createPacer()
  const kinds = new Map<string, { first: Map<string, string>; differing: Set<string> }>()
  const described = []
  for (const { method, action, fields } of forms) {
    const url = new URL(action)
    const names = [...new Set(fields.map((it) => it.name).filter((it) => !/\d/.test(it)))]
    const shape = JSON.stringify([method, url.pathname.split(';')[0], names])
    const values = new Map(url.searchParams)
    for (const { name, type, values: given, options } of fields) {
      if (type === 'hidden') values.set(name, String(given))
      if (type === 'submit') values.set(name, options?.[0]?.value ?? '')
    }
    const kind = kinds.get(shape) ?? { first: values, differing: new Set() }
    kinds.set(shape, kind)
    for (const [name, value] of values) {
      if (kind.first.get(name) !== value && !CSRF_FIELD.test(name)) kind.differing.add(name)
    }
    described.push({ shape, values, kind })
    await pace()
  }
  const keys = []
  const uses = new Map<string, number>()
  for (const { shape, values, kind } of described) {
    const identity = shape + JSON.stringify([...values].filter(([it]) => kind.differing.has(it)))
    const nth = uses.get(identity) ?? 0
    uses.set(identity, nth + 1)
    const hash = createHash('sha256')
      .update(identity + nth)
      .digest('base64url')
    // It starts with a letter, so that a model does not send it as a number.
    keys.push(`f${hash.replace(/[-_]/g, '')}`.slice(0, FORM_ID_LENGTH))
    await pace()
  }
  return keys
}
