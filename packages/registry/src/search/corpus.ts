import { actionOf } from './action.ts'
import { termOf } from './terms.ts'
import type { SearchDoc } from './types.ts'
import type { Action } from './verbs.ts'
import { weighTerms } from './weights.ts'

/** An inverted index. A document's id is its position in `docs`. */
export interface Corpus<T> {
  docs: T[]
  actions: (Action | undefined)[]
  /** By name in lower case. */
  idsByName: Map<string, number[]>
  /** Every word as written, sorted, for mending typos. */
  words: string[]
  /** Where each term's postings lie in the three arrays below, which are flat to save memory. */
  ranges: Map<string, { start: number; end: number }>
  ids: Uint32Array
  strengths: Float32Array
  nameShares: Float32Array
}

export function buildCorpus<T extends SearchDoc>(docs: T[]): Corpus<T> {
  const termsByWord = new Map<string, string>()
  function cachedTermOf(word: string): string {
    const term = termsByWord.get(word) ?? termOf(word)
    termsByWord.set(word, term)
    return term
  }

  const idsByName = new Map<string, number[]>()
  const postingsByTerm = new Map<string, { id: number; strength: number; nameShare: number }[]>()
  let postingCount = 0
  docs.forEach((doc, id) => {
    append(idsByName, doc.name.toLowerCase(), id)
    for (const [term, { strength, nameShare }] of weighTerms(doc, cachedTermOf)) {
      append(postingsByTerm, term, { id, strength, nameShare })
      postingCount++
    }
  })

  const corpus: Corpus<T> = {
    docs: [...docs],
    actions: docs.map(actionOf),
    idsByName,
    words: [...termsByWord.keys()].sort(),
    ranges: new Map(),
    ids: new Uint32Array(postingCount),
    strengths: new Float32Array(postingCount),
    nameShares: new Float32Array(postingCount),
  }
  let at = 0
  for (const [term, postings] of postingsByTerm) {
    corpus.ranges.set(term, { start: at, end: at + postings.length })
    for (const { id, strength, nameShare } of postings) {
      corpus.ids[at] = id
      corpus.strengths[at] = strength
      corpus.nameShares[at] = nameShare
      at++
    }
  }
  return corpus
}

export function countDocsWith(corpus: Corpus<unknown>, term: string): number {
  const range = corpus.ranges.get(term)
  return range ? range.end - range.start : 0
}

function append<V>(lists: Map<string, V[]>, key: string, value: V): void {
  const list = lists.get(key)
  if (list) list.push(value)
  else lists.set(key, [value])
}
