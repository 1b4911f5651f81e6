import { parseJson, stringifyJson } from './json.ts'
import type { Clock } from './types.ts'

export interface RecordOptions {
  /** From this time on, the record counts as absent. */
  expiresAt?: number
  /** The record goes when this user is removed. */
  userId?: string
}

/** JSON values by id. A store that persists them seals them. */
export interface Records<T> {
  /** Creates or replaces it, options included. */
  put(id: string, value: T, options?: RecordOptions): Promise<void>
  /** Stores it only if the id is absent or expired, and says whether it did. */
  add(id: string, value: T, options?: RecordOptions): Promise<boolean>
  get(id: string): Promise<T | undefined>
  /** Gets and deletes it. Of callers that race, one gets the value. */
  take(id: string): Promise<T | undefined>
  /**
   * Atomically replaces the value with what `change` returns, and gives that back. Its options
   * stay. Nothing changes or comes back if it is absent or `change` returns `undefined`.
   */
  update(id: string, change: (value: T) => T | undefined): Promise<T | undefined>
  /** False when it was absent. */
  delete(id: string): Promise<boolean>
}

export function memoryRecords<T>({ now = Date.now }: { now?: Clock } = {}): Records<T> {
  const entries = new Map<string, { json: string; expiresAt: number }>()

  function write(id: string, value: T, { expiresAt = Infinity }: RecordOptions = {}) {
    entries.set(id, { json: stringifyJson(value), expiresAt })
  }

  function live(id: string) {
    const entry = entries.get(id)
    if (entry && entry.expiresAt > now()) return entry
    entries.delete(id)
    return undefined
  }

  function read(id: string): T | undefined {
    const entry = live(id)
    return entry && (parseJson(entry.json) as T)
  }

  return {
    put: async (id, value, options) => write(id, value, options),

    async add(id, value, options) {
      if (live(id)) return false
      write(id, value, options)
      return true
    },

    get: async (id) => read(id),

    async take(id) {
      const value = read(id)
      entries.delete(id)
      return value
    },

    async update(id, change) {
      const entry = live(id)
      if (!entry) return undefined
      const next = change(parseJson(entry.json) as T)
      if (next !== undefined) write(id, next, entry)
      return next
    },

    delete: async (id) => live(id) !== undefined && entries.delete(id),
  }
}
