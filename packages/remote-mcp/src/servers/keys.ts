import { CodedError, createMask, secretsIn } from '@workbench/common'
import { keysInUrl } from '../url-keys.ts'
import { hasHeaders, type ServerSpec } from './server.ts'

/** No rule tells a short key from a word, so only path segments known to be common are shown. */
const COMMON_SEGMENT =
  /^(|mcp|mcps?[-_]?(server|http)|api|rest|rpc|sse|http|stream|streamable([-_]?http)?|messages?|oauth|readonly|s|v\d{1,2})$/i

/** Each request asks, and the answer takes a dozen regular expressions. */
const known = new WeakMap<ServerSpec, string[]>()

/** The keys in a server's URL and headers. */
export function keysOf(spec: ServerSpec): string[] {
  let keys = known.get(spec)
  if (!keys) {
    keys = [...secretsIn(Object.entries(spec.headers)), ...keysInUrl(spec.url)]
    known.set(spec, keys)
  }
  return keys
}

export const hasKey = (spec: ServerSpec) => keysOf(spec).length > 0

export const hasKeyInUrl = ({ url }: ServerSpec) => keysInUrl(url).length > 0

/** The names of the headers that hold a key. */
export const keyHeadersOf = ({ headers }: ServerSpec) =>
  Object.entries(headers).flatMap((header) => (secretsIn([header]).length > 0 ? [header[0]] : []))

/** Whether each request carries something that must not travel unencrypted. */
export const hasCredentials = (spec: ServerSpec) => hasHeaders(spec) || hasKey(spec)

/** A server's URL for those who may not see a key in it. */
export function shownUrl(url: string): string {
  const { origin, pathname } = new URL(url)
  const segments = pathname.split('/').map((it) => (COMMON_SEGMENT.test(it) ? it : '…'))
  return origin + segments.join('/')
}

/** An error may quote the server's URL or its metadata, and members and agents read it. */
export function withoutKeys({ code, message, details }: CodedError, spec: ServerSpec) {
  const { text } = createMask(keysOf(spec))
  const masked = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? text(value) : value,
  ])
  return new CodedError(code, text(message), { details: Object.fromEntries(masked) })
}
