import type { IsPersonal } from './personal.ts'
import { isGenerated, LOGIN } from './words.ts'

const ATTRIBUTE = /\b(id|class|name|action|href|type)=(["'])([^"'<>\n]{1,200})\2/g
const JSON_FLAG = /"(\w{1,40})": ?(false|null|true)/g
const MAX_CANDIDATES = 40

/** The parts of a visitor's reply that are about logging in, each with a rank: lower is safer. */
function* fragmentsOf(body: string, loginPath?: string): Generator<[text: string, rank: number]> {
  if (/^\s*\{/.test(body)) {
    for (const [text, key = '', value] of body.slice(0, 10_000).matchAll(JSON_FLAG)) {
      const saysOut = value === 'true' ? /anon|guest/i : /auth|logg|sign|user|session|account/i
      if (saysOut.test(key)) yield [text, 0]
    }
    return
  }
  for (const [text, name, quote, value = ''] of body.matchAll(ATTRIBUTE)) {
    if (name !== 'href' && name !== 'action') {
      if (LOGIN.test(value)) yield [text, 0]
      // A page for changing a password has one too.
      else if (name === 'type' && value === 'password') yield [text, 3]
      continue
    }
    // Anyone can write a link into a wiki's page, so a link is less safe than an id or a class.
    const [path = '', query = ''] = value.split('?')
    const leadsIn = LOGIN.test(path) || (loginPath && path.endsWith(loginPath))
    if (leadsIn) yield [query ? `${name}=${quote}${path}?` : text, name === 'action' ? 1 : 2]
    for (const pair of query.split(/&(?:amp;)?/))
      if (/^\w+=\w+$/.test(pair) && LOGIN.test(pair)) yield [pair, 2]
  }
}

/** Text that as many as possible of a visitor's replies hold, and none of a logged-in user's. */
export function inferMarker(
  bodies: { inside: string[]; outside: string[] },
  loginPath: string | undefined,
  isPersonal: IsPersonal,
): string | undefined {
  const { inside, outside } = bodies
  const ranks = new Map(
    outside.flatMap((body) => [...fragmentsOf(body, loginPath)].slice(0, MAX_CANDIDATES)),
  )
  const scored = [...ranks]
    .slice(0, MAX_CANDIDATES)
    .filter(([text]) => !isGenerated(text) && !isPersonal(text))
    .filter(([text]) => !inside.some((body) => body.includes(text)))
    .map(([text, rank]) => ({
      text,
      rank,
      count: outside.filter((it) => it.includes(text)).length,
    }))
  // The first on a page is in its header, which every other page has too.
  return scored.toSorted((a, b) => b.count - a.count || a.rank - b.rank)[0]?.text
}
