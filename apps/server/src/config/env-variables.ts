import { existsSync } from 'node:fs'

/** `${NAME}`, `${NAME:-default}`, `$NAME`, or the start of a form that only a shell knows. */
const REFERENCE = /\$\{(\w+)(?::-([^${}]*))?\}|\$([A-Za-z]\w+)|\$\{|(?<!\w)\$\(/g
const LITERAL = 'If the $ is part of the value, put the value in single quotes.'

/**
 * Puts in the variables that a `.env` value names, as a shell would. Secrets often hold a `$`, so
 * one in the middle of a word, or before small letters, stays unless a variable of that name is set.
 */
export function expandVariables(text: string, lookUp: (name: string) => string | undefined) {
  return text.replace(
    REFERENCE,
    (written: string, braced?: string, fallback?: string, bare?: string, at = 0) => {
      const name = braced ?? bare
      if (!name) throw new Error(`holds "${written}", which only a shell can work out. ${LITERAL}`)
      const before = text.slice(0, at)
      const value = lookUp(name) || fallback
      if (value === undefined) {
        if (bare && (/[a-z]/.test(bare) || /[^\s/:@,=]$/.test(before))) return written
        throw new Error(`names the variable ${name}, which is not set. ${LITERAL}`)
      }
      // If the path exists as it is written, such as ./$HOME, data may be stored there. Using the
      // expanded path would make that data seem lost.
      const asWritten = before.replace(/^(sqlite|file):(\/\/)?/, '') + written
      if (!existsSync(asWritten)) return value
      throw new Error(
        `names the variable ${name}, but there is also a folder called "${asWritten}". Move what is in it to where ${name} leads, then delete it.`,
      )
    },
  )
}
