import { CodedError } from '@workbench/common'

const MAX_LENGTH = 100

/** The name that a person gives to a key or a grant. */
export function parseName(text: string): string {
  const name = text.trim()
  if (name && [...name].length <= MAX_LENGTH && !/\p{Cc}/u.test(name)) return name
  throw new CodedError('INVALID_NAME', `A name is one line of 1 to ${MAX_LENGTH} characters.`)
}
