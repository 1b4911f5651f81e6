// A website's reply to a replayed request, and the values that stand in it.
import { type Form, isRecord, type PageForms, readForms, tryParseJson } from '@workbench/common'
import { decodeHTMLStrict } from 'entities/decode'
import { essenceOf } from '../http/media-types.ts'
import type { ReplayPlace } from './format.ts'

const MAX_TOKEN = 10_000

export interface SiteReply {
  url: URL
  status: number
  headers: Headers
  text: string
  isPage: boolean
  /** Where it redirects to, if it does. */
  location?: URL
  /** Nothing if it is not JSON. Each call gives a copy of its own. */
  json(): unknown
  forms(): Promise<PageForms>
}

export function siteReply(url: URL, status: number, headers: Headers, text: string): SiteReply {
  let forms: Promise<PageForms> | undefined
  const type = essenceOf(headers.get('content-type') ?? 'text/html')
  const to = status >= 300 && status < 400 ? headers.get('location') : null
  return {
    url,
    status,
    headers,
    text,
    // PHP and Express call any text HTML, JSON included.
    isPage: type.includes('html') && /^\s*</.test(text),
    location: (to !== null && URL.parse(to, url.href)) || undefined,
    json: () => tryParseJson(text),
    forms() {
      forms ??= readForms(text, url)
      return forms
    },
  }
}

/** The text at a place, other than one in JSON. */
export async function textAt(reply: SiteReply, place: ReplayPlace): Promise<string | undefined> {
  if ('header' in place) return reply.headers.get(place.header) ?? undefined
  if ('meta' in place) return (await reply.forms()).meta.get(place.meta)
  if ('field' in place) {
    const { forms, loose } = await reply.forms()
    const fields = [...forms.flatMap((it) => it.fields), ...loose]
    return fields.find((it) => it.name === place.field)?.values[0]
  }
  if (!('after' in place)) return undefined
  const found = reply.text.indexOf(place.after)
  const start = found + place.after.length
  const rest = found < 0 ? '' : reply.text.slice(start, start + MAX_TOKEN)
  const end = rest.indexOf(place.before)
  if (end < 1) return undefined
  const written = decodeHTMLStrict(rest.slice(0, end))
  // It may stand in a link's query, or in a script's string.
  if (place.after.endsWith('=')) return new URLSearchParams(`v=${written}`).get('v') ?? written
  return String(tryParseJson(`"${written.replaceAll('\\x', '\\u00')}"`) ?? written)
}

/** The form that has all these fields. Of several, it is the one that is sent to `url`. */
export function formWith({ forms }: PageForms, names: string[], url: URL): Form | undefined {
  const fitting = forms.filter(({ fields }) => {
    const own = new Set(fields.map((it) => it.name))
    return names.every((name) => own.has(name))
  })
  const sentThere = fitting.filter((it) => URL.parse(it.action)?.pathname === url.pathname)
  const exact = sentThere.find((it) => it.action.split('#')[0] === url.href)
  // Among several forms that go elsewhere, a guess could send another record's fields.
  return exact ?? sentThere[0] ?? (fitting.length === 1 ? fitting[0] : undefined)
}

/** What a JSON reply with a good status says went wrong, if it does. */
export function errorIn(json: unknown): unknown {
  // tRPC and JSON-RPC answer a batch with a list of envelopes.
  const isBatch = Array.isArray(json) && json.length === 1
  if (isBatch && !Object.keys(Object(json[0])).some((it) => !/^(error|id|jsonrpc)$/.test(it))) {
    return Object(json[0]).error
  }
  if (!isRecord(json)) return undefined
  const isFilled = (it: unknown) => it && (typeof it !== 'object' || Object.keys(it).length > 0)
  const payloads = isRecord(json.data) ? Object.values(json.data).filter(isRecord) : []
  const errors = [json, ...payloads].flatMap((it) => [it.errors, it.userErrors])
  const said = [json.error, json.errorMessage, ...errors].find(isFilled)
  const hasFailed = [json, ...payloads].some(
    (it) => it.ok === false || it.success === false || /^(error|fail)/.test(String(it.result)),
  )
  return said ?? (hasFailed || json.status === 'error' || json.status === 'fail' ? json : undefined)
}
