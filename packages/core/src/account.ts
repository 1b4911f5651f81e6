import { CodedError } from '@workbench/common'

export const DEFAULT_ACCOUNT = 'default'
const MAX_LENGTH = 64

/** An account's label as it is stored. Blank means that none was given. */
export function parseAccount(text: string | undefined): string | undefined {
  const label = text?.trim().normalize()
  if (!label) return undefined
  if (label.length <= MAX_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(label)) return label
  throw new CodedError(
    'INVALID_ARGS',
    `An account's label is one line of at most ${MAX_LENGTH} characters, such as "work".`,
  )
}
