import { isRecord, tryParseJson } from '@workbench/common'
import type { IsPersonal } from './personal.ts'
import { escapeRegExp, isGenerated } from './words.ts'

const NAME_KEY = /user|login|e?mail|name$|^(uid|sub|account|principal|handle|upn)$/i
/** Names whoever made a thing, which is someone else tomorrow. */
const NOT_THE_VIEWER = /author|owner|creat|modif|edit|updat|assign|sender|last|by\b/i
const ABOUT_THE_VIEWER = /user|account|profile|avatar|log(ged)?.?(in|out)|signed|whoami/i
const MAX_TRIES = 20

/** Where a name is: after these literals, which only text may separate, and before `end`. */
type Place = { starts: string[]; end: string }

/** Whether a site's name for someone is the name that they typed, or goes with that address. */
function isSameName(shown: string, typed: string): boolean {
  const [a, b] = [shown.toLowerCase(), typed.trim().toLowerCase()]
  return a === b || a.startsWith(`${b}@`) || b.startsWith(`${a}@`)
}

/** A list holds many people's things, so only objects are searched. */
function* keysOfName(value: unknown, typed: string, depth = 0): Generator<string> {
  if (!isRecord(value) || Array.isArray(value) || depth > 3) return
  const entries = Object.entries(value).filter(([key]) => !NOT_THE_VIEWER.test(key))
  for (const [key, inner] of entries) {
    if (typeof inner === 'string' && NAME_KEY.test(key) && isSameName(inner, typed)) yield key
  }
  for (const [, inner] of entries) yield* keysOfName(inner, typed, depth + 1)
}

function* inMarkup(html: string, typed: string): Generator<Place> {
  const name = new RegExp(`(?<=[">])${escapeRegExp(typed.trim())}(?=["<])`, 'gi')
  let tries = 0
  for (const { index } of html.matchAll(name)) {
    if (tries++ >= MAX_TRIES) return
    const before = html.slice(Math.max(0, index - 200), index)
    if (!ABOUT_THE_VIEWER.test(before)) continue
    const end = before.endsWith('"') ? '"' : '<'
    // Markup alone, since the words around it are in each user's own language.
    const starts = [/"[\w-]{1,40}": ?"$/, /[\w-]{1,40}="$/, /<[^<>]{1,100}>?$/, /[(:] ?<\w+>$/]
    for (const start of starts.flatMap((it) => it.exec(before)?.[0] ?? [])) {
      const isNamed = start.startsWith('<') || end === '<' || ABOUT_THE_VIEWER.test(start)
      if (isNamed && !NOT_THE_VIEWER.test(start) && !/\d/.test(start))
        yield { starts: [start], end }
    }
    // A plain tag such as <b> is told from others by the tag before it.
    const pair = /(<\w[^<>\d]{1,100}>)[^<]{0,100}(<\w+>)$/.exec(before)?.slice(1)
    if (pair && !NOT_THE_VIEWER.test(pair.join())) yield { starts: pair, end }
  }
}

/**
 * A pattern that finds who is logged in. It has only literals and bounded runs, each of which stops
 * where the next match could begin, so it takes linear time.
 * A pattern that stops matching ends the session, so a doubtful one is not given.
 */
export function inferIdentity(
  { inside, outside }: { inside: string; outside: string },
  typed: string,
  isPersonal: IsPersonal,
): string | undefined {
  const isJson = /^\s*[{[]/.test(inside)
  const places = isJson
    ? [...keysOfName(tryParseJson(inside), typed)].flatMap((key) =>
        [`"${key}":"`, `"${key}": "`].map((start) => ({ starts: [start], end: '"' })),
      )
    : inMarkup(inside, typed)
  for (const { starts, end } of places) {
    if (starts.some((start) => isPersonal(start) || isGenerated(start))) continue
    const pattern = `${starts.map(escapeRegExp).join('[^<]{0,100}')}([^${end}]{1,200})${end}`
    const [first, second] = inside.matchAll(new RegExp(pattern, 'g'))
    if (!first?.[1] || !isSameName(first[1], typed) || (second && !isJson)) continue
    if (!new RegExp(pattern).test(outside)) return pattern
  }
  return undefined
}
