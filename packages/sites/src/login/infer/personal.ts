import { spellings } from '@workbench/common'
import { fillsIn, isSecret, type Seen, visitorRequests } from './seen.ts'

/** Tells whether a text repeats something that the person typed, and so must stay out of the spec. */
export type IsPersonal = (text: string) => boolean

const wordsOf = (text: string) =>
  ` ${text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .join(' ')
    .trim()} `

function decoded(text: string): string {
  // This decoder, unlike `decodeURIComponent`, leaves a stray `%` as it is.
  return new URLSearchParams(`_=${text.replaceAll('&', '%26')}`).get('_') ?? text
}

/** `before` is a time: only what was typed by then can have reached a page's text. */
export function personalIn(seen: Seen, before = Infinity): IsPersonal {
  // A user may be called "admin" on a site whose pages were under /admin before they typed it.
  const known = visitorRequests(seen)
    .filter(({ by }) => by === 'document')
    .map(({ url }) => wordsOf(decoded(url)))
  const typed = fillsIn(seen)
    .filter(({ at, target }) => at < before && target.type !== 'select' && !target.boxes)
    .map(({ value }) => wordsOf(value))
    .filter((words) => words.trim() && !known.some((url) => url.includes(words)))
  return (text) => {
    const spellings = [wordsOf(text), wordsOf(decoded(text))]
    return typed.some((words) => spellings.some((it) => it.includes(words)))
  }
}

/** Whether the text holds a password that was typed, as it is or encoded. */
export function holdsSecret(text: string, seen: Pick<Seen, 'actions'>): boolean {
  const secrets = fillsIn(seen).flatMap((fill) => (isSecret(fill) && fill.value) || [])
  // `spellings` leaves out short secrets, and HTTP Basic is the usual way to encode one.
  const decoded =
    text.length < 10_000 ? Buffer.from(text.replace(/^\w+ /, ''), 'base64').toString() : ''
  return [...secrets, ...spellings(secrets)].some(
    (it) => text.includes(it) || decoded.endsWith(`:${it}`),
  )
}
