import { type OpenedOperation, type Operation, openOperation } from '@workbench/api-tools'
import { parseJson } from '@workbench/common'
import { LRUCache } from 'lru-cache'
import type { Description } from '../description.ts'
import { withoutNames } from '../lending.ts'
import { MIB } from '../limits.ts'

interface Sized<Value> {
  value: Value
  /** The length of the JSON that it was made from. */
  size: number
}

/** Parsed, JSON takes several times its length. What has left a cache is parsed again in a millisecond or so. */
const BOUND = { maxSize: 8 * MIB, sizeCalculation: ({ size }: { size: number }) => size + 500 }

let caches:
  | {
      parts: LRUCache<string, Sized<unknown>>
      operations: LRUCache<string, Sized<OpenedOperation>>
    }
  | undefined

/** One API's operations, opened when they are used. All APIs share the caches that keep them. */
export function operationOpener(
  id: string,
  title: string,
  description: Description,
  isOff: (position: number) => boolean,
  origins?: string[],
) {
  caches ??= {
    parts: new LRUCache<string, Sized<unknown>>(BOUND),
    operations: new LRUCache<string, Sized<OpenedOperation>>({ ...BOUND, max: 500 }),
  }
  const { parts, operations } = caches

  const siblings = () => description.routes().map((it, at) => ({ ...it, isOff: isOff(at) }))

  function partOf(key: string): Sized<unknown> {
    const cached = parts.get(`${id} ${key}`)
    if (cached) return cached
    const text = description.partText(key)
    const value = withoutNames(text && parseJson(text), description.lent?.deniedNames ?? [])
    const part = { value, size: text?.length ?? 0 }
    parts.set(`${id} ${key}`, part)
    return part
  }

  function open(cacheKey: string, operation: Operation): OpenedOperation {
    const held = new Map<string, unknown>()
    let size = 0
    // An opened operation holds on to the parts that it has read, so its size grows with each.
    function readPart(key: string) {
      if (held.has(key)) return held.get(key)
      const part = partOf(key)
      held.set(key, part.value)
      size += part.size
      if (operations.has(cacheKey)) operations.set(cacheKey, { value, size })
      return part.value
    }
    const value = openOperation({ title, operation, readPart, siblings, origins })
    operations.set(cacheKey, { value, size })
    return value
  }

  return (position: number): OpenedOperation => {
    const cacheKey = `${id} ${position}`
    return operations.get(cacheKey)?.value ?? open(cacheKey, description.operationAt(position))
  }
}
