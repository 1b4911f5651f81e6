import { fitOf } from './action.ts'
import type { Corpus } from './corpus.ts'
import type { Clause, Query } from './query.ts'

/** The lift for a name that the query covers whole: `get pr` means `get_pr`, not `get_pr_diff`. */
const FULL_NAME_LIFT = 0.25
/** The lift for the tools of a service that the query surely names. */
const SERVICE_LIFT = 1

/** Each document's score, by id; 0 where nothing matches. */
export function scoreCorpus(corpus: Corpus<unknown>, query: Query): Float32Array {
  const { scores, nameCovered } = matchClauses(corpus, query.clauses)
  const serviceNamed = matchServices(corpus, query.services)
  for (let id = 0; id < scores.length; id++) {
    const score = scores[id]
    if (!score) continue
    const covered = Math.min(1, nameCovered[id] ?? 0)
    const nameLift = 1 + FULL_NAME_LIFT * covered * covered
    const serviceLift = 1 + SERVICE_LIFT * (serviceNamed[id] ?? 0)
    scores[id] = score * nameLift * serviceLift * fitOf(query.intent, corpus.actions[id])
  }
  return scores
}

function matchClauses(corpus: Corpus<unknown>, clauses: Clause[]) {
  const { ids, strengths, nameShares, ranges } = corpus
  const size = corpus.docs.length
  const scores = new Float32Array(size)
  const nameCovered = new Float32Array(size)
  const clauseBest = new Float32Array(size)

  for (const clause of clauses) {
    clauseBest.fill(0)
    for (const { term, trust, rarity } of clause) {
      const range = ranges.get(term)
      if (!range) continue
      for (let at = range.start; at < range.end; at++) {
        const id = ids[at] ?? 0
        const score = trust * rarity * (strengths[at] ?? 0)
        const gain = score - (clauseBest[id] ?? 0)
        if (gain <= 0) continue
        clauseBest[id] = score
        scores[id] = (scores[id] ?? 0) + gain
        nameCovered[id] = (nameCovered[id] ?? 0) + trust * (nameShares[at] ?? 0)
      }
    }
  }
  return { scores, nameCovered }
}

/** Certainties add up, so that `google doc` favours Docs over Google's other services. */
function matchServices(corpus: Corpus<unknown>, services: Query['services']): Float32Array {
  const named = new Float32Array(corpus.docs.length)
  for (const [term, certainty] of services) {
    const range = corpus.ranges.get(term)
    if (!range) continue
    for (const id of corpus.ids.subarray(range.start, range.end)) {
      named[id] = (named[id] ?? 0) + certainty
    }
  }
  return named
}
