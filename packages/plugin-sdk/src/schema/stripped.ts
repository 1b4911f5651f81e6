import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '@workbench/common'
import type { InputSchema } from '../tool.ts'
import { MAX_ISSUES } from './invalid-args.ts'
import { nodeOf, type ZodNode } from './zod-node.ts'

type Path = (string | number)[]
type NodeOf<Kind> = Extract<ZodNode, { kind: Kind }>

export interface Stripped {
  path: Path
  /** The names that the schema does know at that place. */
  known: string[]
}

/** The properties of `value`, at any depth, that parsing would drop without a word. */
export async function findStripped(schema: InputSchema, value: unknown): Promise<Stripped[]> {
  if (!isContainer(value)) return []
  const node = nodeOf(schema)
  switch (node.kind) {
    case 'leaf':
      return []
    case 'wrapper':
      return findStripped(node.inner, value)
    case 'object':
      return isRecord(value) ? inObject(node, value) : []
    case 'list':
      return Array.isArray(value) ? inList(node, value) : []
    case 'union':
      return inUnion(node, value)
    case 'intersection':
      return inIntersection(node, value)
    case 'pipe':
      return inPipe(node, value)
  }
}

async function inObject(node: NodeOf<'object'>, value: Record<string, unknown>) {
  const found: Stripped[] = []
  let known: string[] | undefined
  for (const key of Object.keys(value)) {
    const child = value[key]
    const declared = Object.hasOwn(node.shape, key)
    const schema = declared ? node.shape[key] : node.rest
    if (!declared && node.strips && child !== undefined) {
      known ??= Object.keys(node.shape)
      found.push({ path: [key], known })
    } else if (schema && isContainer(child)) {
      addUnder(key, await findStripped(schema, child), found)
    }
  }
  return found
}

async function inList(node: NodeOf<'list'>, value: unknown[]) {
  const found: Stripped[] = []
  for (const [index, item] of value.entries()) {
    const schema = node.items[index] ?? node.rest
    if (schema && isContainer(item)) addUnder(index, await findStripped(schema, item), found)
  }
  return found
}

/** Zod takes the first option that fits, so only that one can strip anything. */
async function inUnion({ options, discriminator }: NodeOf<'union'>, value: object) {
  for (const option of options) {
    const node = nodeOf(option)
    const tag = discriminator && node.kind === 'object' && node.shape[discriminator]
    const chosen = tag ? fits(tag, Reflect.get(value, discriminator)) : fits(option, value)
    if (await chosen) return findStripped(option, value)
  }
  return []
}

/** The two sides' results are merged, so a property is lost only when both drop it. */
async function inIntersection(node: NodeOf<'intersection'>, value: object) {
  const left = await findStripped(node.left, value)
  const right = await findStripped(node.right, value)
  const inBoth = new Map([...alsoDropped(left, right), ...alsoDropped(right, left)])
  return [...inBoth.values()]
}

function alsoDropped(candidates: Stripped[], others: Stripped[]): [string, Stripped][] {
  const byPath = new Map(others.map((other) => [JSON.stringify(other.path), other]))
  return candidates.flatMap(({ path, known }): [string, Stripped][] => {
    const id = JSON.stringify(path)
    const same = byPath.get(id)
    if (same) return [[id, { path, known: [...new Set([...same.known, ...known])] }]]
    const parentDropped = path.some((_, end) => byPath.has(JSON.stringify(path.slice(0, end))))
    return parentDropped ? [[id, { path, known }]] : []
  })
}

/**
 * Code between two schemas may read a property that the second one drops, as an alias does. So a
 * property is lost only if leaving it out changes nothing else in what that code returns.
 */
async function inPipe({ from, convert, to }: NodeOf<'pipe'>, value: object) {
  const found = from ? await findStripped(from, value) : []
  if (found.length > 0 || nodeOf(to).kind === 'leaf') return found
  try {
    const converted = await convert(structuredClone(value))
    const dropped = await findStripped(to, converted)
    for (const candidate of dropped.filter(({ path }) => has(value, path)).slice(0, MAX_ISSUES)) {
      const withoutIt = await convert(structuredClone(omit(value, candidate.path)))
      if (isDeepStrictEqual(withoutIt, omit(converted, candidate.path))) found.push(candidate)
    }
  } catch {
    // Either the code needs that property, or the value is invalid and parsing says why.
  }
  return found
}

function has(value: unknown, [key, ...rest]: Path): boolean {
  if (key === undefined) return true
  return isContainer(value) && Object.hasOwn(value, key) && has(Reflect.get(value, key), rest)
}

function omit(value: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined || !isContainer(value)) return value
  const copy = Array.isArray(value) ? [...value] : { ...value }
  if (rest.length === 0) Reflect.deleteProperty(copy, key)
  else Reflect.set(copy, key, omit(Reflect.get(value, key), rest))
  return copy
}

function fits(schema: InputSchema, value: unknown): Promise<boolean> {
  return schema.parseAsync(value).then(
    () => true,
    () => false,
  )
}

function addUnder(key: string | number, inner: Stripped[], found: Stripped[]): void {
  for (const { path, known } of inner) found.push({ path: [key, ...path], known })
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
