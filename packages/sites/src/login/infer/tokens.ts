import { isRecord, type PageForms, tryParseJson } from '@workbench/common'
import type { CsrfRule, StorageToken } from '@workbench/plugin-sdk'
import type { Exchange } from '@workbench/site-tools'
import { headerOf } from './seen.ts'
import { CSRF } from './words.ts'

const SHORTEST_TOKEN = 8
const CARRIES_SESSION = /auth|token|jwt|session|api-?key/

export interface StoredItem {
  storage: 'local' | 'session'
  key: string
  value: string
}

function* leavesOf(value: unknown, path: string[]): Generator<[text: string, path: string[]]> {
  if (path.length > 5) return
  // Some libraries keep JSON text inside JSON.
  const inner = typeof value === 'string' && /^[{[]/.test(value) ? tryParseJson(value) : value
  if (typeof inner === 'string') yield [inner, path]
  else if (isRecord(inner) || Array.isArray(inner)) {
    for (const [key, each] of Object.entries(inner)) yield* leavesOf(each, [...path, key])
  }
}

/** A stored value that the pages send in a header, with the latest request that does. */
export function inferStorageToken(items: StoredItem[], requests: Exchange[]) {
  const places = new Map<string, Pick<StorageToken, 'storage' | 'key' | 'path'>>()
  for (const { storage, key, value } of items) {
    const quoted = value.startsWith('"') ? tryParseJson(value) : undefined
    for (const [text, path] of leavesOf(quoted ?? value, [])) {
      const isJson = path.length > 0 || quoted !== undefined
      const place = { ...(storage === 'session' && { storage }), key, ...(isJson && { path }) }
      if (text.length >= SHORTEST_TOKEN && !places.has(text)) places.set(text, place)
    }
  }
  const found = requests.toReversed().flatMap(({ headers, url }) =>
    headers.flatMap(([header, sent]) => {
      if (!CARRIES_SESSION.test(header) || CSRF.test(header)) return []
      const [, prefix = '', value = sent] = /^(\w+) (\S+)$/.exec(sent) ?? []
      const place = places.get(value) ?? places.get(sent)
      if (!place) return []
      const token = places.has(value) ? value : sent
      const rule: StorageToken = { ...place, header, prefix }
      return { rule, token, url }
    }),
  )
  return found.find(({ rule }) => rule.header === 'authorization') ?? found[0]
}

/** By the name of a cookie or a `<meta>` tag, where web frameworks want its value back. */
const CONVENTIONS: Record<string, Omit<CsrfRule, 'from'>> = {
  // Django
  'cookie csrftoken': { header: 'x-csrftoken', field: 'csrfmiddlewaretoken' },
  // Angular, Laravel and Spring
  'cookie XSRF-TOKEN': { header: 'x-xsrf-token' },
  // Tornado
  'cookie _xsrf': { header: 'x-xsrftoken' },
  // Rails and Laravel
  'meta csrf-token': { header: 'x-csrf-token' },
  // Spring
  'meta _csrf': { header: 'x-csrf-token', field: '_csrf' },
}

export interface CsrfFacts {
  /** The requests to the site, its login's included. */
  requests: Exchange[]
  /** The names of the cookies that the session has. */
  cookies: string[]
  /** A page that a logged-in user gets. */
  page?: PageForms & { path: string }
}

function cookiesIn({ headers }: Exchange): [name: string, value: string][] {
  const pairs = headerOf(headers, 'cookie')?.split('; ') ?? []
  return pairs.flatMap((pair) => {
    const [name, value] = [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)]
    const decoded = new URLSearchParams(`_=${value.replaceAll('+', '%2B')}`).get('_') ?? value
    return [
      [name, value],
      [name, decoded],
    ] satisfies [string, string][]
  })
}

/** Rules that the pages' own requests show come first, since only one may fill a header or a field. */
export function inferCsrf({ requests, cookies, page }: CsrfFacts): CsrfRule[] {
  const metas = [...(page?.meta ?? [])].filter(([name]) => CSRF.test(name))
  const rules: CsrfRule[] = []
  const fromCookie = (cookie: string) => ({ cookie, ...(page && { page: page.path }) })

  for (const request of requests) {
    const sources = new Map<string, CsrfRule['from']>()
    if (page) for (const [meta, value] of metas) sources.set(value, { meta, page: page.path })
    for (const [cookie, value] of cookiesIn(request)) {
      if (cookies.includes(cookie) && CSRF.test(cookie)) sources.set(value, fromCookie(cookie))
    }
    const sourceOf = (value: string) =>
      value.length < SHORTEST_TOKEN ? undefined : sources.get(value)
    for (const [header, value] of request.headers) {
      const from = sourceOf(value)
      if (from) rules.push({ from, header })
    }
    const isForm = headerOf(request.headers, 'content-type')?.includes('urlencoded')
    for (const [field, value] of new URLSearchParams(isForm ? request.body : '')) {
      const from = sourceOf(value)
      if (from) rules.push({ from, field })
    }
  }

  for (const cookie of cookies)
    rules.push({ from: fromCookie(cookie), ...CONVENTIONS[`cookie ${cookie}`] })
  if (page) {
    const { path, meta: tags, forms } = page
    for (const [meta] of metas) {
      const usual = CONVENTIONS[`meta ${meta}`]
      const header = tags.get('_csrf_header')?.toLowerCase() ?? usual?.header
      const field = tags.get('csrf-param') ?? usual?.field
      if (usual) rules.push({ from: { meta, page: path }, header, field })
    }
    const hidden = forms.flatMap(({ fields }) => fields).filter(({ type }) => type === 'hidden')
    for (const { name: field } of hidden.filter(({ name }) => CSRF.test(name))) {
      rules.push({ from: { field, page: path }, field })
    }
  }
  return mergeCsrf(rules)
}

/** One rule for each source, where that is enough. The first to name a header or a field has it. */
export function mergeCsrf(rules: CsrfRule[]): CsrfRule[] {
  const merged: CsrfRule[] = []
  for (const rule of rules) {
    for (const place of ['header', 'field'] as const) {
      const name = rule[place]
      if (!name || merged.some((it) => it[place]?.toLowerCase() === name.toLowerCase())) continue
      const source = JSON.stringify(rule.from)
      const open = merged.find((it) => !it[place] && JSON.stringify(it.from) === source)
      if (open) open[place] = name
      else merged.push({ from: rule.from, [place]: name })
    }
  }
  return merged.slice(0, 5)
}
