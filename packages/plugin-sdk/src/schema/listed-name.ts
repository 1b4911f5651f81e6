import { createHash } from 'node:crypto'

const MAX_LENGTH = 64
const HASH_LENGTH = 8

/** A name that every MCP client accepts. The hash keeps `a.b` apart from `a/b` and `a_b`. */
export function listedName(name: string): string {
  const safe = name.replace(/[^\w-]/g, '_')
  if (safe === name && name.length > 0 && name.length <= MAX_LENGTH) return name
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_LENGTH)
  return `${safe.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${hash}`
}
