import { decodingsOf, segmentsOf } from './target.ts'

/** Rails and its kin serve `/tokens.json` from the route `/tokens`. */
const FORMAT_SUFFIX = /\.\w*$/

/** Gives a function that tells whether any way of reading the path matches one of some globs. */
export function pathMatcher(path: string): (globs?: string[]) => boolean {
  const candidates = decodingsOf(path).flatMap((decoding) => {
    const names = segmentsOf(decoding.replace(/[?#].*/s, '')).map(canonical)
    const last = names.at(-1)
    return last ? [names, names.with(-1, last.replace(FORMAT_SUFFIX, ''))] : [names]
  })
  return (globs = []) =>
    globs.some((glob) => candidates.some((names) => matches(partsOf(glob), names)))
}

/** Through upper case, since some servers equate letters such as ı and i that way. */
function canonical(segment: string): string {
  const decoded = decodingsOf(segment).at(-1) ?? segment
  return decoded.toUpperCase().toLowerCase()
}

/** A pattern for each segment of a glob, and nothing for `**`. */
type Parts = (RegExp | undefined)[]

// Every request is matched against globs. They come only from manifests, so the cache stays small.
const compiled = new Map<string, Parts>()

function partsOf(glob: string): Parts {
  const parts =
    compiled.get(glob) ??
    segmentsOf(glob).map((part) => (part === '**' ? undefined : patternOf(part)))
  compiled.set(glob, parts)
  return parts
}

function matches(parts: Parts, names: string[]): boolean {
  // Each count of leading names that the glob's parts so far can account for, in rising order.
  let reached = [0]
  for (const pattern of parts) {
    const [first] = reached
    if (first === undefined) return false
    reached = pattern
      ? reached
          .filter((at) => at < names.length && pattern.test(names[at] ?? ''))
          .map((at) => at + 1)
      : Array.from({ length: names.length + 1 - first }, (_, skipped) => first + skipped)
  }
  return reached.at(-1) === names.length
}

function patternOf(part: string): RegExp {
  const literals = canonical(part).split('*')
  const escaped = literals.map((literal) => literal.replace(/[^\w-]/g, '\\$&'))
  return new RegExp(`^${escaped.join('.*')}$`, 's')
}
