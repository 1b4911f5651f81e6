// A recording's exchanges, parsed once.
import { type SiteReply, siteReply } from '@workbench/api-tools/replay'
import { isRecord, tryParseJson } from '@workbench/common'
import type { Exchange, Header } from '../recording.ts'

export type Field = [name: string, value: string | { fileName: string }]

export type Body =
  | { type: 'json'; json: unknown }
  | { type: 'form' | 'multipart'; fields: Field[] }
  | { type: 'text'; text: string }
  /** The request had one, which the recording lacks or which is not text. */
  | { type: 'lost' }

export interface Seen extends Pick<Exchange, 'at' | 'by' | 'method'> {
  position: number
  url: URL
  headers: Map<string, string>
  /** The body as it was sent. */
  text: string
  body?: Body
  reply?: SiteReply
  /** The reply, if it is a JSON object or list. */
  json?: unknown
}

export function containerIn(text: string): object | undefined {
  const json = /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined
  return isRecord(json) || Array.isArray(json) ? json : undefined
}

async function bodyOf(text: string | undefined, headers: Map<string, string>) {
  const type = headers.get('content-type') ?? ''
  const isLost = text
    ? text.includes('\0') && !type.includes('multipart')
    : Number(headers.get('content-length')) > 0 || type.includes('multipart')
  if (isLost) return { type: 'lost' } satisfies Body
  if (!text) return undefined
  const json = containerIn(text)
  if (json) return { type: 'json', json } satisfies Body
  if (type.includes('x-www-form-urlencoded')) {
    return { type: 'form', fields: [...new URLSearchParams(text)] } satisfies Body
  }
  if (!type.includes('multipart/form-data')) return { type: 'text', text } satisfies Body
  try {
    const form = await new Response(text, { headers: { 'content-type': type } }).formData()
    const fields = [...form].map(
      ([name, it]): Field => [name, typeof it === 'string' ? it : { fileName: it.name }],
    )
    return { type: 'multipart', fields } satisfies Body
  } catch {
    return { type: 'lost' } satisfies Body
  }
}

const USED = /^(content-type|location|etag|last-modified|x-[cx]srf-token)$/

function replyOf(url: URL, { status, headers, body }: NonNullable<Exchange['reply']>): SiteReply {
  const used = headers.filter(([name]) => USED.test(name))
  const inAscii = used.map(
    ([name, it]): Header => [
      name,
      it.replace(/[^ -~]+/g, (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&')),
    ],
  )
  const type = used.find(([name]) => name === 'content-type')?.[1] ?? ''
  // A browser drops a reply's body when the page moves on, so only its kind is known.
  const stand =
    status === 204 ? '' : type.includes('json') ? '{}' : type.includes('html') ? '<p>' : ''
  return siteReply(url, status, new Headers(inAscii), body ?? stand)
}

export async function parseAll(exchanges: Exchange[]): Promise<Seen[]> {
  const all: Seen[] = []
  for (const exchange of exchanges) {
    const url = URL.parse(exchange.url)
    if (!url) continue
    url.hash = ''
    const { at, by, body: text = '' } = exchange
    const headers = new Map(exchange.headers)
    const reply = exchange.reply && replyOf(url, exchange.reply)
    const [body, json] = [await bodyOf(text, headers), reply && containerIn(reply.text)]
    const method = exchange.method.toUpperCase()
    all.push({ position: all.length, at, by, method, url, headers, text, body, reply, json })
  }
  return all
}

export const MAX_DEPTH = 30

/** Calls `visit` with each scalar in JSON, and the key that it or its list has. */
export function eachLeaf(
  json: unknown,
  visit: (key: string, value: unknown) => void,
  key = '',
  depth = 0,
): void {
  if (depth > MAX_DEPTH) return
  if (Array.isArray(json)) for (const it of json) eachLeaf(it, visit, key, depth + 1)
  else if (!isRecord(json)) visit(key, json)
  else for (const name in json) eachLeaf(json[name], visit, name, depth + 1)
}

/** The names and texts at the top of a request: its query, and its form or its JSON object. */
export function pairsOf({ url, body }: Seen): [string, string][] {
  const object = body?.type === 'json' && isRecord(body.json) ? Object.entries(body.json) : []
  const fields = body && 'fields' in body ? body.fields : object
  return [...url.searchParams, ...fields].map(([name, it]) => [
    name,
    typeof it === 'string' ? it : '',
  ])
}
