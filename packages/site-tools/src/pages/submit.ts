import '@exodus/bytes/encoding.js'
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import {
  type FileRef,
  type FormField,
  joinBody,
  multipartBody,
  openFile,
  type ToolContext,
} from '@workbench/plugin-sdk'
import { type Button, listChoices } from './controls.ts'
import { type Html, type PageForm, readPage } from './page.ts'
import type { Request } from './request.ts'
import { isOnSite, refuse, type Site } from './site.ts'

export type Value = string | boolean | FileRef
export type Fields = Record<string, Value | Value[]>
/** `null` is a file field with no file. */
type Entry = [name: string, value: string | FileRef | null]

export interface Filling {
  form: string
  fields?: Fields
  button?: string
}

const MAX_LISTED = 50
/** The characters that a form's encoding escapes, beyond controls and what is not ASCII. */
const ESCAPED = ' !"#$%&\'()+,/:;<=>?@[\\]^`{|}~'

const listed = (names: string[]) => [...new Set(names)].slice(0, MAX_LISTED).join(', ') || 'none'

export const entriesOf = (fields: Fields = {}): Entry[] =>
  Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((it): Entry => [name, typeof it === 'object' ? it : String(it)]),
  )

const escapeIn = (encoding: string, text: string) =>
  percentEncodeAfterEncoding(/^utf-16/i.test(encoding) ? 'utf-8' : encoding, text, ESCAPED, true)

export function urlEncoded(entries: Entry[], encoding = 'utf-8'): string {
  const pairs = entries.map(([name, value]) => {
    if (value && typeof value === 'object') throw refuse(`"${name}" cannot be a file here.`)
    return `${escapeIn(encoding, name)}=${escapeIn(encoding, value ?? '')}`
  })
  return pairs.join('&')
}

/** The body of a form, and its type. It is multipart if it has a file. */
export async function formBody(
  ctx: ToolContext,
  entries: Entry[],
  { multipart = false, encoding = 'utf-8' } = {},
) {
  if (!multipart && entries.every(([, value]) => !value || typeof value === 'string')) {
    return { type: 'application/x-www-form-urlencoded', body: urlEncoded(entries, encoding) }
  }
  const parts: Record<string, Awaited<ReturnType<typeof partOf>>[]> = Object.create(null)
  for (const [name, value] of entries) {
    parts[name] ??= []
    parts[name].push(await partOf(ctx, value, encoding))
  }
  const body = multipartBody(parts)
  return { type: String(body.type), body }
}

async function partOf(ctx: ToolContext, value: Entry[1], encoding: string) {
  if (value === null) return { ...joinBody([]), name: '' }
  if (typeof value !== 'string') return openFile(ctx, value)
  if (/^utf-/i.test(encoding) || /^\p{ASCII}*$/u.test(value)) return value
  const bytes = Buffer.from(unescape(escapeIn(encoding, value).replaceAll('+', ' ')), 'latin1')
  return joinBody([bytes], `text/plain; charset=${encoding}`)
}

function chooseButton({ buttons }: PageForm, wanted: string | undefined): Button | undefined {
  const asked = wanted?.trim().toLowerCase()
  const namesOf = ({ label, name, value }: Button) => [label, name, `${name}=${value}`]
  const fitting = buttons.filter(
    (it) => asked === undefined || namesOf(it).some((name) => name?.toLowerCase() === asked),
  )
  const effects = new Set(
    fitting.map((it) => [it.name, it.name && it.value, it.action, it.method].join()),
  )
  if (effects.size === 1 || (asked === undefined && effects.size === 0)) return fitting[0]
  // The first button is no safe guess, since it may be the one that closes or deletes.
  const names = buttons.map(({ label, name, value }) =>
    name ? `"${label}" (${name}=${value})` : `"${label}"`,
  )
  throw refuse(`Say which button to press, in "button". The form has: ${listed(names)}.`)
}

/** What to send under one name, in place of what the page has. */
function valuesFor(name: string, fields: FormField[], given: Value[]): Entry[1][] {
  const takesFile = fields.some((it) => it.type === 'file')
  const options = fields.flatMap(({ options = [], label }) =>
    options.map((it) => ({ value: it.value, label: it.label || label })),
  )
  const boxes = fields.filter((it) => it.type === 'checkbox')
  // Rails and ASP.NET put a hidden field beside a box, for the server to read when it is not ticked.
  const fallback = boxes.length > 0 ? fields.filter((it) => it.type === 'hidden') : []
  const isChoice = fields.every((it) => it.options || fallback.includes(it))
  const values = given.flatMap((value): Entry[1][] => {
    if (takesFile !== (typeof value === 'object')) {
      throw refuse(
        `The field "${name}" takes ${takesFile ? 'a file, as {"$file": id}' : 'no file'}.`,
      )
    }
    if (typeof value === 'object') return [value]
    if (!isChoice) return [String(value)]
    if (typeof value === 'boolean' && boxes.length === 1) {
      return value ? options.map((it) => it.value) : []
    }
    const text = String(value)
    const option =
      options.find((it) => it.value === text) ?? options.find((it) => it.label === text)
    if (option) return [option.value]
    throw refuse(`The field "${name}" has no choice "${text}". It has: ${listChoices(options)}.`)
  })
  const unticked = fallback.flatMap((it) => it.values)
  return fields[0]?.type === 'hidden' ? [...unticked, ...values] : [...values, ...unticked]
}

function fill(form: PageForm, given: Fields, button: Button | undefined): Entry[] {
  const fields = form.fields.filter((it) => it.type !== 'submit')
  const changed = new Map(Object.keys(given).map((name) => [name, [] as FormField[]]))
  for (const field of fields) changed.get(field.name)?.push(field)
  for (const [name, found] of changed) {
    if (found.length > 0) continue
    const names = listed(fields.map((it) => it.name))
    throw refuse(`The form has no field "${name}", so nothing was sent. It has: ${names}.`)
  }
  const entries = fields.flatMap((field) => {
    const { name, type } = field
    const same = changed.get(name)
    const kept = type === 'file' ? [null] : field.values
    const wanted = [given[name] ?? []].flat()
    const values = !same ? kept : same[0] === field ? valuesFor(name, same, wanted) : []
    // A browser sends each line break as CRLF.
    return values.map(
      (it): Entry => [name, typeof it === 'string' ? it.replace(/\r\n?|\n/g, '\r\n') : it],
    )
  })
  return button?.name ? [...entries, [button.name, button.value]] : entries
}

/** The request that a browser would make for one of a page's forms. */
export async function submission(
  ctx: ToolContext,
  site: Site,
  html: Html,
  { form: key, fields = {}, button: wanted }: Filling,
): Promise<Request> {
  const { forms } = await readPage(site, html)
  const form = forms.find((it) => it.key === key)
  if (!form) {
    const names = listed(
      forms.map((it) => `${it.key} (${it.method} ${new URL(it.action).pathname})`),
    )
    throw refuse(
      `The page has no form "${key}" now, so nothing was sent. Read it again with ${site.name}__get. Its forms: ${names}.`,
    )
  }
  const button = chooseButton(form, wanted)
  const url = button?.action ?? new URL(form.action)
  if (!isOnSite(site, url)) {
    throw refuse(
      `This form goes to ${url.host || url.protocol}, outside ${site.title}, so nothing was sent.`,
    )
  }
  const entries = fill(form, fields, button)
  const { encoding } = html
  const headers = new Headers({ referer: html.url.href })
  if ((button?.method ?? form.method).toUpperCase() !== 'POST') {
    url.search = urlEncoded(entries, encoding)
    return { method: 'GET', url, headers }
  }
  const { type, body } = await formBody(ctx, entries, { multipart: form.multipart, encoding })
  headers.set('content-type', type)
  return { method: 'POST', url, headers, body }
}
