import { LEADS_TO, SYNONYMS } from './english.ts'
import { sortWords } from './sorted-words.ts'
import { termOf } from './terms.ts'

const links = [...SYNONYMS.map((group) => [group, group] as const), ...Object.entries(LEADS_TO)]

const related = new Map<string, string[]>()
for (const [sources, targets] of links) {
  for (const term of sources.split(' ').map(termOf)) {
    const others = targets.split(' ').map(termOf)
    related.set(term, [...synonymsOf(term), ...others.filter((other) => other !== term)])
  }
}

/** Every word that has a synonym. */
export const synonymWords = sortWords(new Set(links.flatMap(([sources]) => sources.split(' '))))

export function synonymsOf(term: string): string[] {
  return related.get(term) ?? []
}
