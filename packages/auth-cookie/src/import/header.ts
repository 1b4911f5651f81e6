import { canonical } from '../site.ts'
import { type Entry, invalid } from './entry.ts'

const LABEL = /^cookie(\s*:\s*|$)/i
const PAIR = /^(?<name>[^\s=]+)\s*=(?<value>.*)$/
const ATTRIBUTE = /^(expires|max-age|samesite)\s*=|^(secure|httponly)$/i

/** A `Cookie` header, with its name or without, alone or among a request's other headers. */
export function headerEntries(lines: string[], targetDomain: string): Entry[] {
  const pairs = headerValue(lines.filter(Boolean))
    .replace(/^(["'])(.*)\1$/, '$2')
    .split(';')
    .map((pair) => pair.trim())
    .filter(Boolean)

  return pairs.map((pair, index) => {
    const place = `Cookie ${index + 1} of the header`
    if (ATTRIBUTE.test(pair)) {
      throw invalid("This is a response's Set-Cookie header. Copy a request's Cookie header.")
    }
    const { name, value = '' } = PAIR.exec(pair)?.groups ?? {}
    if (!name) {
      throw invalid(
        `${place} is not name=value. Paste a request copied as cURL, a Cookie header, a cookie table, a cookies.txt file, or cookies as JSON.`,
      )
    }
    const secure = /^__(Host|Secure)-/i.test(name)
    return {
      place,
      domain: canonical(targetDomain),
      hostOnly: /^__Host-/i.test(name),
      read: () => ({ name, value: value.trim(), path: '/', secure, guessed: true }),
    }
  })
}

function headerValue(lines: string[]): string {
  // Developer tools copy a header's name and its value as two lines; HTTP/2 sends several headers.
  const labelled = lines.flatMap((line, index) =>
    LABEL.test(line) ? line.replace(LABEL, '') || (lines[index + 1] ?? '') : [],
  )
  const [first = '', ...rest] = lines
  const isOneWrappedHeader = labelled.length === 1 && LABEL.test(first) && rest.every(isPairs)
  if (isOneWrappedHeader) return [first.replace(LABEL, ''), ...rest].join(';')
  return (labelled.length > 0 ? labelled : lines).join(';')
}

const isPairs = (line: string) => /^[^\s=:]+=/.test(line)
