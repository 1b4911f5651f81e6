import { setImmediate } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { Outcome, Validator } from './input-schema.ts'
import { type ArgsIssue, MAX_ISSUES } from './invalid-args.ts'
import { copyEditing, copyWithout, hasPath, isPlain } from './json-paths.ts'
import { declaredNames, type Undeclared } from './undeclared.ts'

/** Each name costs up to four more validations. The names past this many are tested together. */
const MAX_NAMES = 8

/**
 * Validates `args`, and adds an issue for each undeclared property that the validator ignores.
 * A misspelt filter that was ignored would widen the call. But a schema's own code may read an
 * undeclared property, such as an alias, so one is unknown only if it has no effect on the result.
 */
export async function validateRefusingUnknown(
  { validate }: Validator,
  args: unknown,
  undeclared: Undeclared[],
): Promise<Outcome> {
  // Each run gets a copy, since a schema's own code may change its input. The arguments may be
  // large, so other requests get a turn between the steps.
  async function validateEdited(properties: Undeclared[] = [], edit = leaveOut): Promise<Outcome> {
    const result = await validate(copyEditing(args, pathsOf(properties), edit))
    return setImmediate(result)
  }
  const outcome = await validateEdited()

  async function survives(properties: Undeclared[], edit: typeof leaveOut): Promise<boolean> {
    // Some validators pass an undeclared property through, which is not a use of it.
    const comparable = (it: Outcome) => it.issues ?? copyWithout(it.value, pathsOf(properties))
    const asSent = comparable(outcome)
    const edited = comparable(await validateEdited(properties, edit))
    await setImmediate()
    if (isDeepStrictEqual(asSent, edited)) return true
    return !differs(asSent, edited, comparable(await validateEdited()))
  }

  // An alias may hold the default's value, and then only another value shows that it is read.
  const isIgnored = async (properties: Undeclared[]) =>
    (await survives(properties, leaveOut)) && survives(properties, alter)

  const suspects = undeclared.filter(
    ({ path, isAmbiguous }) => !isAmbiguous || !(outcome.issues || hasPath(outcome.value, path)),
  )
  let unknown: Undeclared[] = []
  if (suspects.length === 0 || (await isIgnored(suspects))) unknown = suspects
  else if (!outcome.issues) {
    for (const group of byName(suspects))
      if (await isIgnored(group)) unknown = unknown.concat(group)
  }
  if (unknown.length === 0) return outcome
  return { issues: [...unknown.slice(0, MAX_ISSUES + 1).map(toIssue), ...(outcome.issues ?? [])] }
}

const pathsOf = (properties: Undeclared[]) => properties.map(({ path }) => path)

function leaveOut(parent: object, key: string): void {
  Reflect.deleteProperty(parent, key)
}

/** Gives a property another value. A scalar keeps its type, since a schema may test for that. */
function alter(parent: object, key: string): void {
  const value: unknown = Reflect.get(parent, key)
  if (typeof value === 'boolean') Reflect.set(parent, key, !value)
  else if (typeof value === 'number') Reflect.set(parent, key, value + 1)
  else Reflect.set(parent, key, typeof value === 'string' ? `${value}?` : '?')
}

function toIssue(property: Undeclared): ArgsIssue {
  // In a union, the branch that declares it may not be the one that applied.
  const others = declaredNames(property).filter((name) => name !== property.path.at(-1))
  const expected = others.join(', ') || 'none'
  return { path: property.path.join('.'), message: `Unknown argument (expected ${expected})` }
}

/** Groups the properties that have the same path but for its indexes. */
function byName(properties: Undeclared[]): Undeclared[][] {
  const groups = new Map<string, Undeclared[]>()
  for (const property of properties) {
    const own = JSON.stringify(property.path.filter((key) => typeof key === 'string'))
    const name = groups.has(own) || groups.size < MAX_NAMES ? own : 'the rest'
    const group = groups.get(name)
    if (group) group.push(property)
    else groups.set(name, [property])
  }
  return [...groups.values()]
}

/**
 * Whether `first` and `other` differ in a place where `first` and `repeat` agree. A default such as
 * the time or a random id differs on every run, and so shows nothing.
 */
function differs(first: unknown, other: unknown, repeat: unknown): boolean {
  if (!isPlain(first) || !isPlain(other) || !isPlain(repeat)) {
    return !isDeepStrictEqual(first, other) && isDeepStrictEqual(first, repeat)
  }
  return [...new Set([...Object.keys(first), ...Object.keys(other)])].some((key) =>
    differs(Reflect.get(first, key), Reflect.get(other, key), Reflect.get(repeat, key)),
  )
}
