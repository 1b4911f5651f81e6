import { CodedError, messageOf } from '@workbench/common'

export type Path = readonly PropertyKey[]

const MAX_VALUES = 10_000
/** Deeper than any field of a manifest. */
const MAX_DEPTH = 8

/** `auth.fields[0].key` */
export function fieldName(path: Path): string | undefined {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
  return parts.join('').replace(/^\./, '') || undefined
}

/**
 * A plain, finite copy in which each getter ran once, so that what was checked is what is used.
 * Throws `UNREADABLE` with the `field` that could not be read.
 */
export function snapshot(root: unknown): unknown {
  let values = 0
  let reading: Path = []

  function copy(read: () => unknown, path: Path, ancestors: object[]): unknown {
    reading = path
    if (++values > MAX_VALUES) throw new Error(`a manifest holds at most ${MAX_VALUES} values`)
    const value = read()
    if (typeof value !== 'object' || value === null) return value
    if (ancestors.includes(value) || path.length >= MAX_DEPTH) return null

    const child = (key: PropertyKey) =>
      copy(() => Reflect.get(value, key), [...path, key], [...ancestors, value])
    if (Array.isArray(value)) return Array.from(value.keys(), child)
    return Object.fromEntries(Object.keys(value).map((key) => [key, child(key)]))
  }

  try {
    return copy(() => root, [], [])
  } catch (cause) {
    const details = { field: fieldName(reading) }
    throw new CodedError('UNREADABLE', `Cannot be read: ${messageOf(cause)}`, { details, cause })
  }
}
