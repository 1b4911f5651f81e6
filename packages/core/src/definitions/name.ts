import { CodedError } from '@workbench/common'

const MAX_LENGTH = 32
/** No `__`, and no `_` at the end, so that `<name>__<tool>` splits in one way only. */
const NAME = /^[a-z0-9]+(?:[-_][a-z0-9]+)*$/
const SUFFIX_LENGTH = 4

/** A tool of an added integration is named `<integration>__<tool>`. */
export const SEPARATOR = '__'

/** workbench's own entry in an agent's configuration, and the plugins inside it. */
export const RESERVED_NAMES = ['workbench', 'browser', 'jots']

export function parseName(text: string): string {
  const name = text.trim().toLowerCase()
  if (name.length <= MAX_LENGTH && NAME.test(name)) return name
  throw new CodedError(
    'INVALID_NAME',
    `A name is up to ${MAX_LENGTH} letters and digits, with single hyphens or underscores between them, such as "team-wiki".`,
  )
}

/**
 * The closest valid name to a label from elsewhere, such as "My Wiki", that is not taken. A taken one
 * first gets `suffix`, and then a number.
 */
export function freeName(
  label: string,
  isTaken: (name: string) => boolean,
  suffix: 'mcp' | 'api' | 'site' = 'mcp',
): string {
  const lowered = label.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const words = lowered.match(/[a-z0-9]+(?:_[a-z0-9]+)*/g) ?? ['server']
  const cut = (length: number) => words.join('-').slice(0, length).replace(/[-_]$/, '')
  const stem = cut(MAX_LENGTH - SUFFIX_LENGTH)

  let name = cut(MAX_LENGTH)
  for (let attempt = 1; isTaken(name); attempt++) {
    name = `${stem}-${attempt === 1 ? suffix : attempt}`
  }
  return name
}
