import { canonical } from '../site.ts'
import { type Entry, expiryOf, invalid } from './entry.ts'

const HTTP_ONLY = '#HttpOnly_'
const FLAG = /^(true|false)$/i
// Python leaves a session cookie's expiry empty.
const EXPIRY = /^(-?\d+(\.\d+)?)?$/
const SPACED = /^(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s*(.*)$/

export const looksLikeNetscape = (lines: string[]) =>
  lines.some((line) => /^(#|\S+\s+(true|false)\s)/i.test(line))

/** https://curl.se/docs/http-cookies.html */
export function netscapeEntries(lines: string[]): Entry[] {
  return lines.flatMap((line, index) => {
    const isHttpOnly = line.startsWith(HTTP_ONLY)
    if (!line || (line.startsWith('#') && !isHttpOnly)) return []
    const place = `Line ${index + 1}`
    const fields = split(isHttpOnly ? line.slice(HTTP_ONLY.length) : line)
    const [domain = '', subdomains = ''] = fields
    if (!FLAG.test(subdomains)) throw malformed(place)
    return {
      place,
      domain: canonical(domain),
      hostOnly: !isTrue(subdomains),
      // Many exporters never write `#HttpOnly_`, so a cookie without it may still be HttpOnly.
      read: () => ({ ...readFields(fields, place), httpOnly: isHttpOnly || undefined }),
    }
  })
}

/** A paste turns tabs into spaces. An empty value loses its tab to trimming. */
function split(record: string): string[] {
  const fields = record.split('\t').map((field) => field.trim())
  const isTabbed = fields.length === 6 || fields.length === 7
  return isTabbed ? fields : (SPACED.exec(record)?.slice(1) ?? fields)
}

function readFields(fields: string[], place: string) {
  const [, , path = '', secure = '', expiry = '', name, value = ''] = fields
  if (name === undefined || !FLAG.test(secure)) throw malformed(place)
  if (!EXPIRY.test(expiry)) throw invalid(`${place}: the expiry must be seconds since 1970, or 0.`)
  return { name, value, path, expiresAt: expiryOf(Number(expiry)), secure: isTrue(secure) }
}

const isTrue = (flag: string) => flag.toUpperCase() === 'TRUE'

const malformed = (place: string) =>
  invalid(
    `${place} is not a cookies.txt line. One has seven fields: domain, TRUE or FALSE, path, TRUE or FALSE, expiry in seconds, name and value.`,
  )
