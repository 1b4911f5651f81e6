import { isRecord, messageOf } from '@workbench/common'
import {
  belongsTo,
  type Cookie,
  isOversized,
  MAX_COOKIE_BYTES,
  MAX_COOKIES,
  unexpired,
} from '../cookie.ts'
import { applyChanges } from '../jar.ts'
import { domainsOf, type Site } from '../site.ts'
import { curlRequests, powerShellRequests } from './commands.ts'
import { type Entry, invalid } from './entry.ts'
import { firefoxRequest } from './firefox.ts'
import { headerEntries } from './header.ts'
import { jsonEntries } from './json.ts'
import { looksLikeNetscape, netscapeEntries } from './netscape.ts'
import { headerLinesRequest, requestEntries, storageEntries } from './request.ts'
import { looksLikeTable, tableEntries } from './table.ts'

export interface Imported {
  cookies: Cookie[]
  /** How many were left out. */
  skipped: { otherSites: number; expired: number }
}

/**
 * Reads the site's cookies from a list, `{cookies}`, `{text}`, or text: any of those as JSON, a
 * cookies.txt, a `Cookie` header, or a request or cookie table from a browser's developer tools.
 * A request also gives the site's storage token. Throws `INVALID_COOKIES` unless it finds one that can be used.
 */
export function importCookies(site: Site, input: unknown, time = Date.now()): Imported {
  const entries = entriesOf(input, site)
  if (entries.length === 0) throw invalid('There are no cookies in this. Export them again.')
  const own = entries.filter((entry) => belongsTo(site, entry))
  if (own.length === 0) throw noneForSite(site, entries)
  if (own.length > MAX_COOKIES) {
    throw invalid(`The site has ${own.length} cookies here, over the limit of ${MAX_COOKIES}.`)
  }

  const live = unexpired(own.map(readEntry), time)
  if (live.length === 0) {
    throw invalid(
      `Every cookie for ${site.targetDomain} has expired. Log in, and export them again.`,
    )
  }
  // A header may hold one name twice, for two paths, and the site expects both.
  const cookies = live.some(({ guessed }) => guessed) ? live : applyChanges([], live, time)
  const skipped = { otherSites: entries.length - own.length, expired: own.length - live.length }
  return { cookies, skipped }
}

function entriesOf(input: unknown, site: Site): Entry[] {
  if (typeof input === 'string') return textEntries(input, site)
  if (Array.isArray(input)) return jsonEntries(input, site.targetDomain)
  if (isRecord(input)) {
    if ('name' in input && 'value' in input) return entriesOf([input], site)
    if (isRecord(input.token) && Array.isArray(input.cookies)) {
      const { origin, value } = input.token
      return [...storageEntries(site, origin, value), ...entriesOf(input.cookies, site)]
    }
    const inner = input.cookies ?? input.text
    if (typeof inner === 'string' || Array.isArray(inner)) return entriesOf(inner, site)
    const request = firefoxRequest(input)
    if (request) return requestEntries(site, [request])
  }
  throw invalid(
    'The JSON must be a list of cookies, {"cookies": […]}, {"text": "…"}, or what Copy All gives for a request in Firefox.',
  )
}

function textEntries(pasted: string, site: Site): Entry[] {
  // A paste from a chat or a wiki brings its code fence along.
  const text = pasted.replace(/^\uFEFF?```\w*$/gm, '')
  if (text.includes('\0')) throw invalid('This is not UTF-8 text. Save the file as UTF-8.')
  // `trim` takes a byte order mark too.
  if (/^[[{]/.test(text.trim())) return entriesOf(parseJson(text), site)
  const requests = curlRequests(text) ?? powerShellRequests(text)
  if (requests) return requestEntries(site, requests)
  const rows = text.split(/\r\n|\r|\n/)
  if (looksLikeTable(rows)) return tableEntries(rows, site.targetDomain)
  const lines = rows.map((line) => line.trim())
  if (looksLikeNetscape(lines)) return netscapeEntries(lines)
  const request = headerLinesRequest(site, lines.filter(Boolean))
  return request ? requestEntries(site, [request]) : headerEntries(lines, site.targetDomain)
}

function parseJson(text: string): unknown {
  const json = text.trim()
  try {
    return JSON.parse(json)
  } catch (error) {
    const [, position] = /at position (\d+)/.exec(messageOf(error)) ?? []
    const before = text.slice(0, text.indexOf(json) + Number(position))
    const where = position ? ` at line ${before.split('\n').length}` : ''
    throw invalid(`The JSON is not valid${where}. Check that all of it was copied, unchanged.`)
  }
}

function readEntry({ place, domain, hostOnly, read }: Entry): Cookie {
  const cookie = { ...read(), domain, hostOnly }
  const { name, value, path } = cookie
  if (cookie.tokenFor) {
    if (/^[ -~]+$/.test(value)) return cookie
    throw invalid(`${place} was cut short with "…", or has a character that no header can hold.`)
  }
  if (/[\p{Cc}\p{Cs};=]/u.test(name) || !(name || value)) {
    throw invalid(`${place}: the name is empty, or has a ";", a "=" or a control character.`)
  }
  if (/[\p{Cc}\p{Cs};]/u.test(value)) {
    throw invalid(
      `${place}: the value has a ";", a tab, a line break or another control character.`,
    )
  }
  if (value.includes('…')) {
    throw invalid(`${place}: the value was cut short with "…". Copy it from the raw header.`)
  }
  if (!/^\/[^\p{Cc};]*$/u.test(path)) {
    throw invalid(`${place}: the path must start with "/", and have no ";" or control character.`)
  }
  if (isOversized(cookie)) {
    throw invalid(`${place}: the name and value are over the limit of ${MAX_COOKIE_BYTES} bytes.`)
  }
  return cookie
}

function noneForSite(site: Site, entries: Entry[]) {
  const found = [...new Set(entries.map(({ domain }) => domain.slice(0, 100)))]
  const listed = found.slice(0, 3).join(', ') + (found.length > 3 ? ' and others' : '')
  return invalid(
    `These cookies are for ${listed}, and none is for ${domainsOf(site).join(' or ')}. Export them while logged in there.`,
  )
}
