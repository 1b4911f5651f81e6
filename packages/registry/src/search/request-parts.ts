import { SHAPES } from './shapes.ts'
import { tokensOf } from './terms.ts'
import { splitWords } from './words.ts'

/** From the third word on, these bring in the wording of a message or a title. */
const WORDING =
  /\s(?<=\S\s+\S+\s)(?:saying|asking|called|named|titled|and (?:say|tell|ask)|that (?:i|we|it|the|they|you|he|she|there|our|my))\b.*/is
/** In `show comments on the pull request`, comments are wanted and the rest says where. */
const PLACE = /\s(?<=\S\s+\S+\s)(?:in|on|of|from|under|inside|across|about)\s.*/is
/** In a longer request, what follows the first preposition is as often its point. */
const MAX_TOKENS_WITH_PLACE = 6

export interface RequestParts {
  /** What to do, and to what. */
  command: string
  /** Where that is. */
  place: string
  /** Words for the kinds of value that it holds: `channel` for `#general`. */
  kinds: string
  /** The values themselves. More often than not, a tool that shares their words does by chance. */
  particulars: string
}

export function splitRequest(request: string): RequestParts {
  const kinds: string[] = []
  const particulars: string[] = []
  let rest = request
  for (const [pattern, kind] of [...SHAPES, [WORDING, ''] as const]) {
    rest = rest.replace(pattern, (value) => {
      particulars.push(value)
      kinds.push(typeof kind === 'string' ? kind : kind(value))
      return ' '
    })
  }

  const isShort = tokensOf(splitWords(rest).words).length <= MAX_TOKENS_WITH_PLACE
  const placeStart = (isShort ? PLACE.exec(rest)?.index : undefined) ?? rest.length
  return {
    command: rest.slice(0, placeStart),
    place: rest.slice(placeStart),
    kinds: kinds.join(' '),
    particulars: particulars.join(' '),
  }
}
