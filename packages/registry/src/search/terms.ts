import { stem } from 'porter2'
import { SAME_WORD, STOP_WORDS } from './english.ts'

const standardWords = new Map(
  Object.entries(SAME_WORD).flatMap(([word, forms]) =>
    forms.split(', ').map((form) => [form.split(' ').map(stem).join(' '), word] as const),
  ),
)
const phraseStarts = new Set(
  [...standardWords.keys()].filter((form) => form.includes(' ')).map((form) => form.split(' ')[0]),
)

export interface Token {
  /** As written; the last word of a phrase. */
  word: string
  /** As written, but one word for a phrase: `show` for `pull up`. */
  standard: string
  /** What the index files it under. */
  term: string
}

/** `repositories`, `repos` and `repo` are one term. */
export function termOf(word: string): string {
  const stemmed = stem(word)
  const standard = standardWords.get(stemmed)
  return standard ? stem(standard) : stemmed
}

/** Drops stop words, and reads a phrase such as `pull request` as one term. */
export function tokensOf(words: string[], toTerm = termOf): Token[] {
  const tokens: Token[] = []
  let inPhrase = false
  words.forEach((word, position) => {
    if (inPhrase) {
      inPhrase = false
      return
    }
    const term = toTerm(word)
    const next = words[position + 1]
    const phrase = next && phraseStarts.has(term) && standardWords.get(`${term} ${stem(next)}`)
    if (phrase) {
      tokens.push({ word: next, standard: phrase, term: toTerm(phrase) })
      inPhrase = true
    } else if (!STOP_WORDS.has(word)) {
      tokens.push({ word, standard: word, term })
    }
  })
  return tokens
}

/** A plural in a tool's name is also a term of its own, to tell `list_prs` from `get_pr`. */
export function pluralTermOf({ word, term }: Pick<Token, 'word' | 'term'>): string | undefined {
  return /[^su]s$/.test(word) ? `${term}+` : undefined
}

/** A word of an integration's name is also a term of its own, which only that integration has. */
export function serviceTerm(term: string): string {
  return `@${term}`
}

/** Neighbouring words, stop words included, so that `who am i` matches as a phrase. */
export function pairTermsOf(words: string[], toTerm = termOf): string[] {
  const terms = words.map((word) => toTerm(word))
  return terms.slice(1).map((term, position) => `${terms[position]} ${term}`)
}
