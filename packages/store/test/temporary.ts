import { randomBytes } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { openStore } from '../src/index.ts'

/** A real store on SQLite that is deleted when the test ends. It has a user for each id in `users`. */
export async function temporaryStore({ now = undefined, users = ['ann', 'bob'] } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'workbench-store-'))
  const store = await openStore({ url: join(directory, 'test.db'), key: randomBytes(32), now })
  onTestFinished(async () => {
    await store.close()
    rmSync(directory, { recursive: true })
  })
  for (const id of users) {
    const email = `${id}@example.com`
    await store.users.insert({ id, email, admin: false, suspended: false, createdAt: 0 })
  }
  return store
}
