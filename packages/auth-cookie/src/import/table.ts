import { canonical } from '../site.ts'
import { type Entry, type EntryFields, invalid, sameSiteOf } from './entry.ts'

/** Chrome's and Firefox's tables both start with these columns, in this order. */
const COLUMNS = 'name value domain path expires size httponly secure samesite'.split(' ')
/** A row whose tabs may have become spaces. Its value may be empty, and a cookies.txt line is none. */
const ROW =
  /^(?<name>[^\s#=:][^\s=]*)\s+(?:(?<value>\S.{0,4096}?)\s+)??(?!true|false)(?<domain>[\w.:[\]-]+)\s+(?<path>\/\S*)\s+(?<rest>\S.*)$/i
const TIME =
  /^(\d{4}[-/]\d\d[-/]\d\d([T ][\d:.]+(Z|[+-]\d\d:?\d\d)?)?|\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT)/
const FLAGS = new Map(Object.entries({ '✓': true, '✔': true, true: true, false: false, '': false }))
const MAX_ROW = 10_000

type Row = Record<string, string | undefined>

/** Some editors and spreadsheets turn tabs into runs of spaces. */
const spacedRow = (line: string) =>
  line.length > MAX_ROW ? undefined : ROW.exec(line.replace(/\s+/g, ' ').trim())?.groups

/** The columns that an English header names. A person may have hidden some, or moved them. */
function columnsIn(line: string): string[] | undefined {
  const names = line.split('\t').map((it) => it.toLowerCase().replace(/\s|\/.*/g, ''))
  return names.includes('name') && names.includes('value') ? names : undefined
}

export const looksLikeTable = (lines: string[]) =>
  lines.slice(0, 10).some((line) => columnsIn(line) ?? spacedRow(line))

function rowOf(line: string, named: string[] | undefined): Row | undefined {
  // Under a header, a row's first cell may be empty.
  const cells = (named ? line : line.trim()).split('\t').map((it) => it.trim())
  if (cells.length > 1 && (named || cells[3]?.startsWith('/'))) {
    // A paste may lose a row's last cells if they were empty.
    return Object.fromEntries((named ?? COLUMNS).map((column, at) => [column, cells[at] ?? '']))
  }
  // Without tabs, a lone tick could be HttpOnly or Secure, so only two are believed.
  const row = spacedRow(line)
  const both = /[✓✔] [✓✔]|true true/i.test(row?.rest ?? '') ? 'true' : undefined
  return row && { ...row, expires: row.rest, httponly: both, secure: both }
}

function fieldsOf(row: Row, isAligned: boolean): EntryFields {
  const { name = '', value = '', path, expires = '', samesite } = row
  const flag = (cell?: string) => (cell === undefined ? undefined : FLAGS.get(cell.toLowerCase()))
  return {
    name,
    value,
    path: path || '/',
    // Any other text is "Session" in the browser's language.
    expiresAt: Date.parse(TIME.exec(expires)?.[0] ?? '') || undefined,
    secure: flag(row.secure) ?? false,
    // A cookie that is not HttpOnly is masked less, so a row that was cut short does not say so.
    httpOnly: flag(row.httponly) || (isAligned ? flag(row.httponly) : undefined),
    sameSite: sameSiteOf(samesite),
  }
}

/** Rows from the cookie table of Chrome's Application panel or Firefox's Storage panel. */
export function tableEntries(lines: string[], targetDomain: string): Entry[] {
  let named: string[] | undefined
  const entries: Entry[] = []
  for (const [index, line] of lines.entries()) {
    const header = entries.length === 0 && columnsIn(line)
    if (header) named = header
    if (header || !line.trim()) continue
    const place = `Line ${index + 1}`
    const row = rowOf(line, named)
    // A header in another language, or a title, may come before the rows.
    if (!row && entries.length === 0 && !/\d{4}/.test(line)) continue
    if (!row) {
      throw invalid(
        `${place} is not a row of a cookie table, which starts with a name, a value, a domain and a path. Copy whole rows.`,
      )
    }
    const domain = row.domain || targetDomain
    entries.push({
      place,
      domain: canonical(domain),
      hostOnly: !domain.startsWith('.'),
      read: () => fieldsOf(row, named !== undefined || /^\d+$/.test(row.size ?? '')),
    })
  }
  return entries
}
