const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}`
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu')
/** Splits `getHTTPStatus`, but not the plural of an acronym such as `PRs`. */
const CAMEL_HUMP = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})/u
const ACCENT = /[\u0300-\u036f]/g
const CONTRACTION = /(?<=\p{L})['’](?:s|t|d|m|re|ve|ll)\b/giu

export interface Words {
  /** In order, in lower case, with identifiers split. */
  words: string[]
  /** Camel-case words left whole, since `GitHub` is also written `github`. */
  unsplit: string[]
}

export function splitWords(text: string): Words {
  const plain = text.normalize('NFKD').replace(ACCENT, '').normalize().replace(CONTRACTION, '')
  const words: string[] = []
  const unsplit: string[] = []
  for (const [run, unspaced] of plain.matchAll(RUN)) {
    const lower = run.toLowerCase()
    if (unspaced) {
      addCharacterPairs(words, run)
    } else if (run === lower) {
      words.push(run)
    } else {
      const parts = run.split(CAMEL_HUMP)
      for (const part of parts) words.push(part.toLowerCase())
      if (parts.length > 1) unsplit.push(lower)
    }
  }
  return { words, unsplit }
}

/** Where a script has no spaces, each character and each neighbouring pair stands for a word. */
function addCharacterPairs(words: string[], run: string): void {
  let previous = ''
  for (const character of run) {
    if (previous) words.push(previous + character)
    words.push(character)
    previous = character
  }
}

/** A name without its case and punctuation. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}
