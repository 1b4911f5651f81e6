import { type ExactNumber, stringifyJson } from '@workbench/common'
import { type StreamedBody, withContentHeaders } from './body.ts'

type Scalar = string | number | ExactNumber | boolean

/** `undefined` and `null` are left out; an array repeats its name. */
export type Params = Record<string, Scalar | readonly Scalar[] | null | undefined>

export interface RequestOptions {
  query?: Params
  headers?: Record<string, string>
  /** The body, as JSON. */
  json?: unknown
  /** The body, form-encoded. */
  form?: Params
  /** The body, as it is. Name its type in `headers`, unless it is a file or has a `type` itself. */
  body?: RequestInit['body'] | StreamedBody
  /** The largest response to accept: 25 MB by default. */
  maxBytes?: number
  /** For a URL that an agent chose: no credential goes, and only public addresses answer. */
  credentials?: 'omit'
}

export function withQuery(target: string | URL, query: Params = {}): URL {
  const url = new URL(target)
  for (const [name, value] of toSearchParams(query)) url.searchParams.append(name, value)
  return url
}

export function toRequestInit(
  method: string,
  defaultHeaders: Record<string, string>,
  options: RequestOptions,
): RequestInit {
  const { body, contentType } = encodeBody(options)
  const headers = new Headers(contentType ? { 'content-type': contentType } : {})
  for (const layer of [defaultHeaders, options.headers ?? {}]) {
    for (const [name, value] of Object.entries(layer)) headers.set(name, value)
  }
  return withContentHeaders({ method, headers, body, credentials: options.credentials })
}

function encodeBody({ json, form, body }: RequestOptions) {
  if (json !== undefined) return { body: stringifyJson(json), contentType: 'application/json' }
  // Node's `fetch` takes any async iterable, though the DOM's types do not say so.
  if (form === undefined) return { body: body as RequestInit['body'] }
  return { body: String(toSearchParams(form)), contentType: 'application/x-www-form-urlencoded' }
}

function toSearchParams(params: Params): URLSearchParams {
  const search = new URLSearchParams()
  for (const [name, values] of Object.entries(params)) {
    for (const value of [values ?? []].flat()) search.append(name, String(value))
  }
  return search
}

/** Names by which common frameworks let a request claim another method or address. PHP reads `.` and a space as `_`. */
const OVERRIDING_FIELD =
  /^\s*([_.]method|[_$]?http_?method(_?override)?|x[-_](http[-_])?method([-_]override)?)(\[.*)?$/is

/** Whether a field of a query or a body could make the request another operation. */
export const isOverride = (name: string): boolean =>
  // Some APIs have a field of their own that is named `httpMethod`, such as a webhook's.
  OVERRIDING_FIELD.test(name) && !/^http_?method$/i.test(name)
