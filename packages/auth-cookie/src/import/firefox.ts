import { isRecord } from '@workbench/common'
import { z } from 'zod'
import { invalid } from './entry.ts'
import type { CopiedRequest } from './request.ts'

const Headers = z.object({ headers: z.array(z.object({ name: z.string(), value: z.string() })) })
const Cookies = z.record(z.string(), z.string())
const SetCookies = z.record(z.string(), z.object({ value: z.string() }))

/** How Rails signs a cookie. It reads a `+` that is not percent-encoded as a space. */
const RAILS_SIGNED = /^[a-z\d+/=]+(--[a-z\d+/=]+)+$/i

/**
 * Firefox shows each cookie with its percent-encoding undone, a character for each byte. A site
 * that encoded it will decode it, so only what could not be sent as it stands is encoded again.
 */
function reencoded(value: string): string {
  if (RAILS_SIGNED.test(value)) return encodeURIComponent(value)
  const hexOf = (char: string) => char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')
  return value.replace(/[\p{Cc};\x80-\xff]/gu, (char) => `%${hexOf(char)}`)
}

/**
 * What "Copy All" gives in Firefox's network panel, for cookies or for headers. Its keys are in the
 * browser's language, so it is known by its shape. Nothing for other JSON.
 */
export function firefoxRequest(json: Record<string, unknown>): CopiedRequest | undefined {
  const groups = Object.values(json)
  for (const group of [json, ...groups]) {
    const { data } = Headers.safeParse(group)
    const isReply = data?.headers.some(({ name }) => /^(set-cookie|date)$/i.test(name))
    if (data && !isReply) return { headers: data.headers.map(({ name, value }) => [name, value]) }
  }
  if (groups.length === 0 || groups.length > 2 || !groups.every(isRecord)) return undefined
  const sent = groups.map((it) => Cookies.safeParse(it).data).findLast(Boolean)
  if (sent) {
    const pairs = Object.entries(sent).map(
      ([name, value]) => `${reencoded(name)}=${reencoded(value)}`,
    )
    return { headers: [['cookie', pairs.join(';')]] }
  }
  if (!groups.every((it) => SetCookies.or(Headers).safeParse(it).success)) return undefined
  throw invalid("These are a response's cookies or headers. Copy the request's.")
}
