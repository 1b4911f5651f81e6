import { CodedError } from '@workbench/common'

/** Request headers by lower-case name. */
export type HeaderMap = Map<string, string>

const NAME = /^[\w!#$%&'*+.^`|~-]+$/
const VALUE = /^[\t\x20-\x7e\x80-\xff]*$/

/** False for line breaks, other control characters, and anything outside Latin-1. */
export function isHeaderValue(value: string): boolean {
  return VALUE.test(value)
}

/** Stands in for `new Headers()`, whose errors quote the value, and so may quote a credential. */
export function readHeaders(init: RequestInit['headers']): HeaderMap {
  const headers: HeaderMap = new Map()
  if (!init) return headers

  for (const [key, given] of Symbol.iterator in init ? init : Object.entries(init)) {
    if (given === undefined) continue
    const name = String(key).toLowerCase()
    const value = String(given).trim()
    if (!NAME.test(name)) {
      throw new CodedError(
        'INVALID_REQUEST',
        'A header name is empty or has a forbidden character.',
      )
    }
    if (!isHeaderValue(value)) {
      throw new CodedError(
        'INVALID_REQUEST',
        `The ${name} header has a line break, a control character or a character outside Latin-1.`,
      )
    }
    const earlier = headers.get(name)
    const separator = name === 'cookie' ? '; ' : ', '
    headers.set(name, earlier === undefined ? value : earlier + separator + value)
  }
  return headers
}
