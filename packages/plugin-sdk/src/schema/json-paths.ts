import { isRecord } from '@workbench/common'

/** The keys and indexes that lead to a place in a JSON value. */
export type JsonPath = (string | number)[]

export const isContainer = (value: unknown): value is object =>
  Array.isArray(value) || isRecord(value)

export function hasPath(value: unknown, path: JsonPath): boolean {
  let current = value
  for (const key of path) {
    if (!isContainer(current) || !Object.hasOwn(current, key)) return false
    current = Reflect.get(current, key)
  }
  return true
}

/** A deep copy that lacks the properties at `paths`. A class instance, such as a Date, is shared. */
export const copyWithout = (value: unknown, paths: JsonPath[]): unknown =>
  copyEditing(value, paths, Reflect.deleteProperty)

/** A deep copy in which `edit` has been applied to the properties at `paths`. */
export function copyEditing(
  value: unknown,
  paths: JsonPath[],
  edit: (parent: object, key: string) => void,
): unknown {
  const result = copy(value)
  for (const path of paths) {
    let parent = result
    for (const key of path.slice(0, -1)) {
      parent = isPlain(parent) && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined
    }
    if (isPlain(parent)) edit(parent, String(path.at(-1)))
  }
  return result
}

function copy(value: unknown): unknown {
  if (!isPlain(value)) return value
  if (Array.isArray(value)) return value.map(copy)
  const result: Record<string, unknown> = { ...value }
  for (const key of Object.keys(result)) result[key] = copy(result[key])
  return result
}

/** An array or an object literal, as JSON has. */
export const isPlain = (value: unknown): value is object =>
  Array.isArray(value) ||
  (isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value)))
