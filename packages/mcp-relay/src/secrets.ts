import type { Upstream } from './upstream.ts'

/** An account number or an API version, which replies repeat, often as a JSON number. */
const SHORT_NUMBER = /^[\d.-]{1,15}$/
const PROTOCOL_HEADER = /^(accept|content-type|user-agent)$/i
const AUTH_SCHEME = /^(bearer|basic|token) +/i

/** What must not come back from a server: the tokens that it was sent, and its headers' values. */
export function secretsOf({ headers }: Upstream, tokens: Iterable<string>): string[] {
  const values = Object.entries(headers)
    .filter(([name, value]) => !PROTOCOL_HEADER.test(name) && !SHORT_NUMBER.test(value))
    .map(([, value]) => value.replace(AUTH_SCHEME, ''))
  return [...tokens, ...values]
}
