import { setImmediate as nextTurn } from 'node:timers/promises'

/** A control that has a name. A radio button or checkbox is one field for each choice. */
export interface FormField {
  name: string
  /** An input's type, or `select` or `textarea`. Every kind of submit button is `submit`. */
  type: string
  /** What a browser would send for it as the page stands. A box that is not ticked sends nothing. */
  values: string[]
  /** What a list offers, or what a box or a button sends when it is chosen. */
  options?: { value: string; label: string }[]
  label?: string
  required?: boolean
}

export interface Form {
  id?: string
  /** An absolute URL. */
  action: string
  method: 'GET' | 'POST'
  multipart: boolean
  fields: FormField[]
}

export interface PageForms {
  forms: Form[]
  /** The controls that belong to no form, which a page's script may read. */
  loose: FormField[]
  /** The content of each `<meta>` tag, by its name. */
  meta: Map<string, string>
}

type Attributes = Record<string, string | undefined>

/** Other work gets a turn after each of these many characters. */
const CHUNK = 32 * 1024
const MAX_LABEL = 200
const MAX_BASE = 2000
/** The parser's time grows with the square of the depth. Browsers flatten a page that is this deep. */
const MAX_DEPTH = 512

const tidy = (text: string) => text.replace(/\s+/g, ' ').trim()

/** Each form's action is resolved against it, so a huge one would multiply the work. */
const baseOf = (href: string | undefined, url: string | URL) =>
  href && href.length <= MAX_BASE ? URL.parse(href, String(url))?.href : undefined

function fieldOf(tag: string, attributes: Attributes): FormField | undefined {
  const { name, value, checked, disabled, required, placeholder } = attributes
  const given = attributes.type?.toLowerCase()
  const type = tag === 'input' ? (given ?? 'text') : tag === 'button' ? (given ?? 'submit') : tag
  if (!name || disabled !== undefined || type === 'button' || type === 'reset') return undefined
  const label = attributes['aria-label'] ?? placeholder
  const field = { name, type, label, required: required === undefined ? undefined : true }
  if (type === 'checkbox' || type === 'radio') {
    const options = [{ value: value ?? 'on', label: '' }]
    return { ...field, options, values: checked === undefined ? [] : [value ?? 'on'] }
  }
  if (type === 'submit' || type === 'image') {
    return { ...field, type: 'submit', values: [], options: [{ value: value ?? '', label: '' }] }
  }
  if (type === 'select') return { ...field, values: [], options: [] }
  return { ...field, values: type === 'file' ? [] : [value ?? ''] }
}

/** The forms and `<meta>` tags of an HTML page, as it is before any script runs. */
export async function readForms(html: string, url: string | URL): Promise<PageForms> {
  const { Parser } = await import('htmlparser2')
  const page: PageForms = { forms: [], loose: [], meta: new Map() }
  const controls: { field: FormField; form?: Form; formId?: string; id?: string }[] = []
  const labels = new Map<string, string>()
  /** The open elements whose text is wanted, and what to do with it. */
  const reading: { depth: number; text: string; end(text: string): void }[] = []
  let base: string | undefined
  let depth = 0
  let form: Form | undefined
  let list: { field: FormField; multiple: boolean } | undefined
  let labelled: FormField[] | undefined

  const readText = (end: (text: string) => void) => reading.push({ depth, text: '', end })

  function openForm({ id, action, method, enctype }: Attributes) {
    form = {
      id,
      action: (action && URL.parse(action, base ?? String(url))?.href) || String(url),
      method: method?.toUpperCase() === 'POST' ? 'POST' : 'GET',
      multipart: enctype?.toLowerCase() === 'multipart/form-data',
      fields: [],
    }
    page.forms.push(form)
  }

  function openLabel({ for: id }: Attributes) {
    const inside: FormField[] = []
    labelled = inside
    readText((text) => {
      const label = tidy(text).slice(0, MAX_LABEL)
      labelled = undefined
      if (id) labels.set(id, label)
      for (const field of inside) field.label = label || field.label
    })
  }

  function openOption({ value, selected, disabled }: Attributes) {
    if (!list || disabled !== undefined) return
    const { field, multiple } = list
    readText((text) => {
      const option = { value: value ?? tidy(text), label: tidy(text) }
      field.options?.push(option)
      if (multiple && selected !== undefined) field.values.push(option.value)
      else if (!multiple && (selected !== undefined || field.values.length === 0)) {
        field.values = [option.value]
      }
    })
  }

  function openControl(tag: string, attributes: Attributes) {
    const field = fieldOf(tag, attributes)
    if (tag === 'select') list = field && { field, multiple: attributes.multiple !== undefined }
    if (!field) return
    controls.push({ field, form, formId: attributes.form, id: attributes.id })
    labelled?.push(field)
    if (tag === 'button') readText((text) => (field.label ??= tidy(text).slice(0, MAX_LABEL)))
    // HTML drops one line break straight after the opening tag.
    if (tag === 'textarea') readText((text) => (field.values = [text.replace(/^\r?\n/, '')]))
  }

  const parser = new Parser({
    onopentag(tag, attributes: Attributes) {
      if (++depth > MAX_DEPTH) return parser.pause()
      if (tag === 'base') base ??= baseOf(attributes.href, url)
      else if (tag === 'meta' && attributes.name)
        page.meta.set(attributes.name, attributes.content ?? '')
      else if (tag === 'form' && !form) openForm(attributes)
      else if (tag === 'label') openLabel(attributes)
      else if (tag === 'option') openOption(attributes)
      else if (['input', 'select', 'textarea', 'button'].includes(tag)) openControl(tag, attributes)
    },
    ontext(text) {
      const inner = reading.at(-1)
      if (inner) inner.text += text
    },
    onclosetag(tag) {
      if (reading.at(-1)?.depth === depth--) {
        const ended = reading.pop()
        ended?.end(ended.text)
      }
      if (tag === 'form') form = undefined
      if (tag === 'select') list = undefined
    },
  })
  for (let at = 0; at < html.length && depth <= MAX_DEPTH; at += CHUNK) {
    if (at > 0) await nextTurn()
    parser.write(html.slice(at, at + CHUNK))
  }
  parser.end()

  const byId = new Map(page.forms.map((it) => [it.id, it]))
  for (const { field, form: around, formId, id } of controls) {
    field.label = (id && labels.get(id)) || field.label
    const owner = formId ? byId.get(formId) : around
    ;(owner?.fields ?? page.loose).push(field)
  }
  return page
}
