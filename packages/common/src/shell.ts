const quote = (word: string) =>
  /^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`

/** A command as a person would paste it into a POSIX shell, with each word kept as text. */
export const shellLine = (words: string[]): string => words.map(quote).join(' ')
