import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { memoryLeases, memoryRecords } from '@workbench/common'
import { startPostgres } from '@workbench/fixtures/postgres'
import { afterAll, beforeAll, onTestFinished } from 'vitest'
import { openEngine } from '../src/engines/open.ts'
import { openStore } from '../src/index.ts'
import { KEY, START, user } from './samples.ts'

/** The versions of leases and records that `@workbench/common` publishes. */
export function useMemory() {
  return {
    setUp: setUpWith(async (now) => ({
      leases: memoryLeases({ now }),
      records: () => memoryRecords({ now }),
    })),
  }
}

export function useSqlite() {
  let directory
  beforeAll(() => {
    directory = mkdtempSync(join(tmpdir(), 'workbench-store-'))
  })
  afterAll(() => rmSync(directory, { recursive: true }))
  return database(async () => join(directory, randomUUID(), 'workbench.db'))
}

export function usePostgres() {
  let cluster
  beforeAll(async () => {
    cluster = await startPostgres()
  })
  afterAll(() => cluster?.close())
  return {
    ...database(() => cluster.createDatabase()),
    restart: (whileDown) => cluster.restart(whileDown),
  }
}

/** Opens a store that closes with the test. */
export async function open(url, options = {}) {
  const store = await openStore({ url, key: KEY, ...options })
  onTestFinished(() => store.close())
  return store
}

/** Reaches the tables directly. */
export async function rawEngine(url) {
  const engine = await openEngine(url, () => {})
  onTestFinished(() => engine.db.destroy())
  return engine
}

/** `setUp` gives a test empty stores, a clock to move, and the users ann and bob. */
function setUpWith(createStores) {
  return async ({ users = ['ann', 'bob'] } = {}) => {
    const clock = { time: START }
    const stores = await createStores(() => clock.time)
    for (const id of users) await stores.users?.insert(user(id))
    return { ...stores, clock }
  }
}

/** A new PostgreSQL database is slow to make, so `setUp` empties one; `createUrl` makes another. */
function database(createUrl) {
  let url
  const setUp = setUpWith(async (now) => {
    url ??= await createUrl()
    const store = await open(url, { now })
    const { db } = await rawEngine(url)
    for (const { name } of await db.introspection.getTables()) {
      if (!['migrations', 'sealing_keys'].includes(name)) await db.deleteFrom(name).execute()
    }
    return { ...store, db, url }
  })
  return { createUrl, setUp }
}
