import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { hasPostgres } from '@workbench/fixtures/postgres'
import Database from 'libsql'
import pg from 'pg'
import { describe } from 'vitest'
import { usePostgres, useSqlite } from '../../test/backends.ts'
import { frozenSuite } from '../../test/suites/frozen.ts'
import { resealSuite } from '../../test/suites/reseal.ts'

describe('SQLite', () => {
  const backend = useSqlite()
  describe('re-sealing', () => resealSuite(backend))
  describe('old databases', () =>
    frozenSuite('sqlite', async (dump) => {
      const url = await backend.createUrl()
      mkdirSync(dirname(url))
      const database = new Database(url)
      // A dump lists its tables by name, so a row may come before its user.
      database.exec(`pragma foreign_keys = off; ${dump}`)
      database.close()
      return url
    }))
})

describe.skipIf(!hasPostgres())('PostgreSQL', () => {
  const backend = usePostgres()
  describe('re-sealing', () => resealSuite(backend))
  describe('old databases', () =>
    frozenSuite('postgres', async (dump) => {
      const url = await backend.createUrl()
      const client = new pg.Client(url)
      await client.connect()
      await client.query(dump).finally(() => client.end())
      return url
    }))
})
