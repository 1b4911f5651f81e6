/** What is compared of a part of a document. Only parts of one `kind` can be paired. */
export interface Likeness {
  kind: string
  /** Equal for parts that read the same. */
  key: string
  text: string
}

/** Bounds the work on a long document, where every part may have changed. */
const NEIGHBOURS = 20
const ENOUGH = 0.5

/** For each part of `after`, the index of the part of `before` that it was, if any. */
export function pair(before: Likeness[], after: Likeness[]): (number | undefined)[] {
  const pairs = pairEqual(before, after)
  const taken = new Set(pairs)
  const olds = leftOver(before, (index) => (taken.has(index) ? index : undefined))
  const news = leftOver(after, (index) => pairs[index])

  const candidates = news.flatMap((next, rank) =>
    olds.slice(Math.max(0, rank - NEIGHBOURS), rank + NEIGHBOURS).flatMap((old) => {
      if (old.kind !== next.kind) return []
      // Text that takes the place of other text was typed over it, whatever its words.
      const score = sharedWords(old.words, next.words) + (old.follows === next.follows ? ENOUGH : 0)
      return score >= ENOUGH ? { from: old.index, to: next.index, score } : []
    }),
  )
  for (const { from, to } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(from) || pairs[to] !== undefined) continue
    taken.add(from)
    pairs[to] = from
  }
  return pairs
}

/** Parts that read the same may differ in what Markdown hides, so each prefers its own place. */
function pairEqual(before: Likeness[], after: Likeness[]) {
  const pairs: (number | undefined)[] = after.map(() => undefined)
  const taken = new Set<number>()
  function take(from: number, to: number): boolean {
    const isFree = !taken.has(from) && pairs[to] === undefined
    if (!isFree || !after[to] || before[from]?.key !== after[to].key) return false
    taken.add(from)
    pairs[to] = from
    return true
  }
  const growth = after.length - before.length
  for (let index = 0; take(index, index); ) index++
  for (let index = before.length - 1; take(index, index + growth); ) index--
  if (growth === 0) for (const index of after.keys()) take(index, index)

  const unused = new Map<string, number[]>()
  for (const [index, { key }] of [...before.entries()].reverse()) {
    if (taken.has(index)) continue
    const alike = unused.get(key) ?? []
    alike.push(index)
    unused.set(key, alike)
  }
  return after.map(({ key }, index) => pairs[index] ?? unused.get(key)?.pop())
}

/** The unpaired parts, each with the old index of the last paired part before it. */
function leftOver(parts: Likeness[], oldIndex: (index: number) => number | undefined) {
  let follows = -1
  return parts.flatMap(({ kind, text }, index) => {
    const paired = oldIndex(index)
    follows = paired ?? follows
    if (paired !== undefined) return []
    return { index, kind, follows, words: new Set(text.match(/[\p{L}\p{N}]+/gu)) }
  })
}

/** Dice's coefficient: 0 with no word in common, and 1 with the same words. */
function sharedWords(a: Set<string>, b: Set<string>): number {
  if (a.size > b.size) return sharedWords(b, a)
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  return shared && (2 * shared) / (a.size + b.size)
}
