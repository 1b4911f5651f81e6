import { setTimeout } from 'node:timers/promises'
import { type Clock, CodedError, type Records } from '@workbench/common'
import { parseSeed, seedId } from './seed.ts'

export const VAULT_LIMITS = { entries: 100, nameLength: 64, valueLength: 4096 }

/** A code with less time left could expire between the field and the site. */
const MIN_CODE_LIFE_MS = 3000

/** Longer than the clocks of two replicas differ. */
const KEEP_USED_MS = 10 * 60_000

export type EntryKind = 'secret' | 'totp'

export interface VaultEntry {
  name: string
  kind: EntryKind
  createdAt: number
  updatedAt: number
}

export interface NewEntry {
  name: string
  kind: EntryKind
  value: string
}

/** All of one user's entries. It is one record so that the limit holds when writers race. */
export interface VaultRecord {
  entries: (VaultEntry & { value: string })[]
  /** By `seedId`: when the latest code that was typed runs out. Sites refuse a code's second use. */
  codesUsedUntil?: Record<string, number>
}

export interface Vault {
  /** In order of name, without values. */
  list(userId: string): Promise<VaultEntry[]>
  /** Creates or replaces it. Throws `INVALID_VAULT_ENTRY`, `NOT_A_TOTP_SEED` or `VAULT_FULL`. */
  put(userId: string, entry: NewEntry): Promise<VaultEntry>
  /** False when it was absent. */
  delete(userId: string, name: string): Promise<boolean>
  /** For a recipe run alone. Throws `VAULT_ENTRY_NOT_FOUND`, or `IS_A_TOTP_SEED` for a seed. */
  reveal(userId: string, name: string): Promise<string>
  /** Whether the entry has that value already. A seed counts however it is written. */
  holds(userId: string, entry: Pick<NewEntry, 'name' | 'value'>): Promise<boolean>
  /**
   * A code that was never given before and has at least 3 s to live, which may mean a wait for the
   * next one. Throws `VAULT_ENTRY_NOT_FOUND` or `NOT_A_TOTP_SEED`.
   */
  totp(userId: string, name: string, signal?: AbortSignal): Promise<string>
  /** Whether the seed gives a code that a person typed at `typedAt`. If so, it counts as used. */
  noteCode(userId: string, name: string, code: string, typedAt: number): Promise<boolean>
}

export interface VaultOptions {
  records: Records<VaultRecord>
  now?: Clock
  sleep?: (ms: number, signal?: AbortSignal) => Promise<unknown>
}

const wait = (ms: number, signal?: AbortSignal) => setTimeout(ms, undefined, { signal })

export function createVault({ records, now = Date.now, sleep = wait }: VaultOptions): Vault {
  const entriesOf = async (userId: string) => (await records.get(userId))?.entries ?? []

  async function find(userId: string, name: string) {
    const entry = (await entriesOf(userId)).find(entryNamed(name))
    if (entry) return entry
    throw new CodedError('VAULT_ENTRY_NOT_FOUND', `The vault has no entry "${name}". Add it first.`)
  }

  /** Marks a seed's codes as used up to `until`. False if they were already, as by another process. */
  async function useCodes(userId: string, seed: string, until: number) {
    const id = seedId(seed)
    const written = await records.update(userId, (record) => {
      const { codesUsedUntil: used = {} } = record
      if ((used[id] ?? 0) >= until) return undefined
      const recent = Object.entries(used).filter(([, end]) => end > now() - KEEP_USED_MS)
      return { ...record, codesUsedUntil: { ...Object.fromEntries(recent), [id]: until } }
    })
    return written !== undefined
  }

  return {
    async list(userId) {
      const entries = await entriesOf(userId)
      return entries.map(withoutValue).sort((a, b) => a.name.localeCompare(b.name, 'en'))
    },

    async put(userId, { name: typedName, kind, value }) {
      const name = tidyName(typedName)
      checkName(name)
      checkValue(value)
      if (kind === 'totp') parseSeed(value)

      const updatedAt = now()
      await records.add(userId, { entries: [] }, { userId })
      const written = await records.update(userId, ({ entries, ...rest }) => {
        const earlier = entries.find(entryNamed(name))
        const others = entries.filter((entry) => entry !== earlier)
        if (others.length >= VAULT_LIMITS.entries) return undefined
        const createdAt = earlier?.createdAt ?? updatedAt
        return { ...rest, entries: [...others, { name, kind, value, createdAt, updatedAt }] }
      })
      const entry = written?.entries.at(-1)
      if (entry) return withoutValue(entry)
      throw new CodedError(
        'VAULT_FULL',
        `The vault holds ${VAULT_LIMITS.entries} entries, which is its limit. Delete one first.`,
      )
    },

    async delete(userId, name) {
      const written = await records.update(userId, ({ entries, ...rest }) => {
        const doomed = entries.find(entryNamed(name))
        return doomed && { ...rest, entries: entries.filter((entry) => entry !== doomed) }
      })
      return written !== undefined
    },

    async reveal(userId, name) {
      const { kind, value } = await find(userId, name)
      if (kind === 'secret') return value
      throw new CodedError(
        'IS_A_TOTP_SEED',
        `"${name}" is a TOTP seed, which gives codes and is never typed itself. Pick another entry.`,
      )
    },

    async holds(userId, { name, value }) {
      const entry = (await entriesOf(userId)).find(entryNamed(name))
      if (entry?.kind !== 'totp') return entry?.value === value
      try {
        return seedId(entry.value) === seedId(value)
      } catch {
        return false
      }
    },

    async totp(userId, name, signal) {
      while (true) {
        const { value } = await find(userId, name)
        const totp = parseSeed(value)
        const timestamp = now()
        const leftMs = totp.remaining({ timestamp })
        if (leftMs >= MIN_CODE_LIFE_MS && (await useCodes(userId, value, timestamp + leftMs))) {
          return totp.generate({ timestamp })
        }
        await sleep(leftMs, signal)
      }
    },

    async noteCode(userId, name, code, timestamp) {
      const { value } = await find(userId, name)
      const totp = parseSeed(value)
      // The person's authenticator may be one code ahead of this clock, or one behind.
      const ahead = totp.validate({ token: code.replace(/\D/g, ''), timestamp, window: 1 })
      if (ahead === null) return false
      const until = timestamp + totp.remaining({ timestamp }) + ahead * totp.period * 1000
      await useCodes(userId, value, until)
      return true
    },
  }
}

const tidyName = (name: string) => name.trim().normalize()

/** Matches an entry as the vault does, however its name was typed. */
export function entryNamed(name: string) {
  const wanted = tidyName(name)
  return (entry: VaultEntry) => entry.name === wanted
}

function withoutValue({ name, kind, createdAt, updatedAt }: VaultEntry): VaultEntry {
  return { name, kind, createdAt, updatedAt }
}

function checkName(name: string): void {
  if (name.length === 0 || name.length > VAULT_LIMITS.nameLength) {
    throw invalid('name', `A name must have 1 to ${VAULT_LIMITS.nameLength} characters.`)
  }
  // A name such as ".." could not be one segment of a URL.
  if (!/[\p{L}\p{N}]/u.test(name)) throw invalid('name', 'A name needs a letter or a digit.')
  if (/\p{C}/u.test(name)) {
    throw invalid('name', 'A name cannot hold a line break or an invisible character.')
  }
}

function checkValue(value: string): void {
  if (value.length === 0 || value.length > VAULT_LIMITS.valueLength) {
    throw invalid('value', `A value must have 1 to ${VAULT_LIMITS.valueLength} characters.`)
  }
}

function invalid(path: 'name' | 'value', message: string): CodedError {
  return new CodedError('INVALID_VAULT_ENTRY', message, {
    details: { issues: [{ path, message }] },
  })
}
