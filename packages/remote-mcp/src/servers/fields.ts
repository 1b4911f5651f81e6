import { CodedError } from '@workbench/common'
import { hasValidHost } from '@workbench/egress'
import type { OwnApp } from './server.ts'
import { tidyAddress } from './typed-address.ts'
import { variableIn } from './variables.ts'

const MAX_URL_LENGTH = 2000
const MAX_HEADERS = 20
const MAX_VALUE_LENGTH = 8192
const HEADER_NAME = /^[a-z][\w!#$%&'*+.^`|~-]{0,99}$/
/** These belong to the connection or to MCP itself. */
const MANAGED_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|accept|accept-encoding|last-event-id|(content|proxy|mcp)-.*)$/

// No message quotes what was typed, since a secret may have gone into the wrong field.
const invalid = (message: string) => new CodedError('INVALID_SERVER', message)

/** Stored as it is written, a variable's name would be sent in place of the key. */
function refuseVariable(text: string, what: string) {
  const variable = variableIn(text.slice(0, MAX_VALUE_LENGTH))
  if (variable === undefined) return
  throw invalid(
    `The ${what} holds the variable ${variable}, whose value workbench does not know. Write the value in its place.`,
  )
}

function readUrl(text: string, what: string): URL {
  refuseVariable(text, what)
  const url = URL.parse(text.trim())
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw invalid(`The ${what} must be given in full, from https://.`)
  }
  if (url.href.length > MAX_URL_LENGTH) {
    throw invalid(`The ${what} is over the limit of ${MAX_URL_LENGTH} characters.`)
  }
  if (!hasValidHost(url)) {
    throw invalid(
      `The ${what}'s host is not a valid name. Fill in any placeholder, and check its dots.`,
    )
  }
  if (url.username || url.password) {
    throw invalid(`The ${what} holds a user name or password. Put them in a header.`)
  }
  return url
}

export function parseUrl(text: string): string {
  refuseVariable(text, 'URL')
  const url = readUrl(tidyAddress(text), 'URL')
  url.hash = ''
  return url.href
}

/** Issuers are compared letter for letter, so it stays as typed. Blank means none. */
export function parseIssuer(text: string): string | undefined {
  if (!text.trim()) return undefined
  readUrl(text, 'issuer')
  return text.trim()
}

/** With no secret given, the same client id keeps its stored one. */
export function parseApp(app: OwnApp, stored?: OwnApp): OwnApp {
  const clientId = app.clientId.trim()
  const kept = clientId === stored?.clientId ? stored.clientSecret : undefined
  const clientSecret = app.clientSecret?.trim() || kept
  refuseVariable(clientId, 'client ID')
  refuseVariable(app.clientSecret ?? '', 'client secret')
  if (!clientId) throw invalid('An OAuth app needs its client ID.')
  if (Math.max(clientId.length, clientSecret?.length ?? 0) > MAX_VALUE_LENGTH) {
    throw invalid(`A client ID or secret is at most ${MAX_VALUE_LENGTH} characters.`)
  }
  return { clientId, ...(clientSecret && { clientSecret }) }
}

export const isManagedHeader = (name: string) => MANAGED_HEADER.test(name.trim().toLowerCase())

/** Reads lines such as `Authorization: Bearer abc`, and gives the values by lower-case name. */
export function parseHeaders(given: string[]): Record<string, string> {
  const lines = given.filter((line) => line.trim())
  if (lines.length > MAX_HEADERS) throw invalid(`A server has at most ${MAX_HEADERS} headers.`)

  const headers = new Map<string, string>()
  for (const [index, line] of lines.entries()) {
    const [before = '', ...after] = line.split(':')
    const name = before.trim().toLowerCase()
    // Text copied from a web page may have no-break spaces.
    const value = after.join(':').replaceAll('\u00a0', ' ').trim()
    if (after.length === 0 || !HEADER_NAME.test(name)) {
      throw invalid(`Write header ${index + 1} as "Name: value", with no space in the name.`)
    }
    const fault = headers.has(name) ? 'is given twice' : headerFault(name, value)
    if (fault) throw invalid(`The ${name} header ${fault}.`)
    refuseVariable(value, `${name} header`)
    headers.set(name, value)
  }
  return Object.fromEntries(headers)
}

/** The stored headers as lines, with new values. A key pasted without its "Bearer" gets that back. */
export function withValues(
  stored: Record<string, string>,
  values: Record<string, string>,
): string[] {
  const headers = new Map(Object.entries(stored))
  for (const [given, value] of Object.entries(values)) {
    const name = given.trim().toLowerCase()
    const scheme = /^[a-z-]+ /i.exec(headers.get(name) ?? '')?.[0] ?? ''
    const isBare = name === 'authorization' && /^\S+$/.test(value.trim())
    headers.set(name, isBare ? scheme + value.trim() : value)
  }
  return [...headers].map(([name, value]) => `${name}: ${value}`)
}

function headerFault(name: string, value: string): string | undefined {
  if (isManagedHeader(name)) return 'is set by workbench itself. Leave it out'
  if (!value) return 'has no value'
  // A shell leaves this of "Bearer $TOKEN" when the variable is not set.
  if (name === 'authorization' && /^(bearer|basic|token)$/i.test(value)) {
    return `has nothing after "${value}". If a variable should be there, it is not set`
  }
  if (value.length > MAX_VALUE_LENGTH) return `is over the limit of ${MAX_VALUE_LENGTH} characters`
  if (/[^\t -~]/.test(value)) return 'has a line break, or a character outside printable ASCII'
  return undefined
}
