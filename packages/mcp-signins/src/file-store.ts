import { resolve } from 'node:path'
import { type Clock, isRecord, type Leases, randomId } from '@workbench/common'
import { z } from 'zod'
import { jsonFile } from './json-file.ts'
import { AUTH_METHODS, type StoredSignIn } from './record.ts'
import type { Attempt, SignInStore, Table } from './store.ts'

interface Row<T> {
  id: string
  value: T
  expiresAt?: number
}

const rowsOf = <T>(value: z.ZodType<T>): z.ZodType<Row<T>[]> =>
  z.array(z.object({ id: z.string(), value, expiresAt: z.number().optional() }))

const storedSignIn = z.object({
  url: z.string(),
  resource: z.string(),
  issuer: z.string(),
  tokenUrl: z.string(),
  revocationUrl: z.string().optional(),
  clientId: z.string(),
  clientSecret: z.string().optional(),
  authMethod: z.enum(AUTH_METHODS),
  redirectUri: z.string(),
  scope: z.string().optional(),
  access: z.string(),
  refresh: z.string().optional(),
  expiresAt: z.number().optional(),
  refreshAt: z.number().optional(),
  at: z.number(),
  dead: z.boolean(),
  revision: z.string(),
  failure: z.object({ id: z.string(), message: z.string() }).optional(),
  begun: z.string().optional(),
  reusable: z.boolean().optional(),
})

const schema = z.object({
  version: z.literal(1),
  signIns: rowsOf<StoredSignIn>(storedSignIn),
  attempts: rowsOf(z.custom<Attempt>(isRecord)),
  newest: rowsOf(z.string()),
  /** Each value names the holder. */
  leases: rowsOf(z.string()),
})
type Content = z.infer<typeof schema>

const empty = (): Content => ({ version: 1, signIns: [], attempts: [], newest: [], leases: [] })

/** Keeps everything in `mcp-signins.json` in `directory`, unencrypted, with mode 0600. */
export function fileStore(
  directory: string,
  { now = Date.now }: { now?: Clock } = {},
): SignInStore {
  const file = jsonFile(resolve(directory, 'mcp-signins.json'), schema, empty)
  const live = <T>(rows: Row<T>[]) =>
    new Map(rows.filter(({ expiresAt = Infinity }) => expiresAt > now()).map((r) => [r.id, r]))

  function section<T>(pick: (content: Content) => Row<T>[]) {
    return {
      read: async () => live(pick(await file.read())),
      change: <R>(edit: (rows: Map<string, Row<T>>) => R) =>
        file.change((content) => {
          const saved = pick(content)
          const rows = live(saved)
          const result = edit(rows)
          saved.splice(0, saved.length, ...rows.values())
          return result
        }),
    }
  }

  function table<T>(pick: (content: Content) => Row<T>[]): Table<T> {
    const { read, change } = section(pick)
    return {
      get: async (id) => (await read()).get(id)?.value,
      put: (id, value, { expiresAt } = {}) =>
        change((rows) => void rows.set(id, { id, value, expiresAt })),
      update: (id, next) =>
        change((rows) => {
          const row = rows.get(id)
          const value = row && next(row.value)
          if (row && value !== undefined) row.value = value
          return value
        }),
      delete: (id) => change((rows) => rows.delete(id)),
    }
  }

  const holders = section((content) => content.leases)
  const leases: Leases = {
    async acquire(id, ttlMs) {
      const holder = randomId('holder')
      const hold = (ttlMs: number, expected?: string) =>
        holders.change((rows) => {
          if (rows.get(id)?.value !== expected) return false
          rows.set(id, { id, value: holder, expiresAt: now() + ttlMs })
          return true
        })
      if (!(await hold(ttlMs))) return undefined
      return {
        extend: (ttlMs) => hold(ttlMs, holder),
        release: () =>
          holders.change((rows) => {
            if (rows.get(id)?.value === holder) rows.delete(id)
          }),
      }
    },
  }

  const signIns = table((content) => content.signIns)
  return {
    owner: 'file',
    signIns,
    cached: signIns.get,
    attempts: table((content) => content.attempts),
    newest: table((content) => content.newest),
    leases,
  }
}
