import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { signIn } from '@workbench/fixtures/session'
import { BIN, createWorkbench, startWorkbench } from '@workbench/fixtures/workbench'
import { inspectStore, openStore, parseKey } from '@workbench/store'
import { expect, onTestFinished, test } from 'vitest'

const IDS = Array.from({ length: 600 }, (_, n) => `note ${n}`)

async function withStore(options, work) {
  const store = await openStore(options)
  return work(store.records('notes')).finally(store.close)
}
const fill = (options) =>
  withStore(options, (notes) => Promise.all(IDS.map((id) => notes.put(id, id))))
const readAll = (options) => withStore(options, (notes) => Promise.all(IDS.map(notes.get)))

/** Kills a rotation once it has re-sealed some values. `keysOf` may throw until the key is made. */
async function killHalfWay({ home }, env, keysOf) {
  const child = spawn(process.execPath, [BIN, 'rotate-key'], {
    cwd: home,
    env: { HOME: home, ...env },
    stdio: 'ignore',
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  const fast = { interval: 2, timeout: 30_000 }
  await expect.poll(keysOf, fast).toBeDefined()
  const newKeyOnly = await inspectStore({ ...keysOf(), previousKeys: [] })
  const notes = newKeyOnly.records('notes')
  await expect.poll(() => Promise.any(IDS.slice(0, 10).map(notes.get)), fast).toBeDefined()
  child.kill('SIGKILL')
  await once(child, 'close')
  const { current, keyless } = await newKeyOnly.openAll().finally(newKeyOnly.close)
  expect(Math.min(current - 1, keyless)).toBeGreaterThan(0)
}

test('the key file: refused under an old server, killed, then resumed under a new one', async () => {
  const workbench = await startWorkbench()
  onTestFinished(workbench.close)
  const session = await signIn(workbench)
  const [url, main, next] = ['workbench.db', 'encryption.key', 'encryption.key.next'].map((name) =>
    join(workbench.dataDir, name),
  )
  const keyIn = (path) => parseKey(readFileSync(path, 'utf8'))
  const oldKey = keyIn(main)
  await fill({ url, key: oldKey })

  expect((await workbench.cli('rotate-key')).stderr).toContain('A running server')
  expect(existsSync(next)).toBe(false)

  await workbench.stop()
  await killHalfWay(workbench, {}, () => ({ url, key: keyIn(next) }))
  await workbench.start()
  expect((await session.request('GET', '/api/keys')).status).toBe(200)
  const said = await workbench.mustRun('rotate-key')
  expect((await session.request('GET', '/api/keys')).status).toBe(200)
  const { entries } = await session.mustRequest('GET', '/api/admin/activity?agent=cli')
  expect(entries[0]).toMatchObject({ action: 'encryption-key.rotated' })

  expect(existsSync(next)).toBe(false)
  expect(keyIn(main)).not.toEqual(oldKey)
  expect(keyIn(/The old one is (.*)\. Delete/.exec(said)[1])).toEqual(oldKey)
  expect(await readAll({ url, key: keyIn(main) })).toEqual(IDS)
}, 90_000)

test.skipIf(!hasPostgres())(
  'ENCRYPTION_KEY on PostgreSQL: the same, while a server serves',
  async () => {
    const postgres = await startPostgres()
    onTestFinished(postgres.close)
    const url = await postgres.createDatabase()
    const [oldKey, newKey] = ['ab'.repeat(32), 'cd'.repeat(32)]
    const both = { DATABASE_URL: url, ENCRYPTION_KEY: newKey, ENCRYPTION_KEY_PREVIOUS: oldKey }
    const old = await startWorkbench({ env: { DATABASE_URL: url, ENCRYPTION_KEY: oldKey } })
    const renewed = await createWorkbench({ env: both })
    onTestFinished(() => Promise.all([old.close(), renewed.close()]))
    await fill({ url, key: parseKey(oldKey) })

    expect((await old.cli('rotate-key')).stderr).toContain('First set ENCRYPTION_KEY')
    expect((await renewed.cli('rotate-key')).stderr).toContain('still seals with another key')
    expect(await readAll({ url, key: parseKey(oldKey) })).toEqual(IDS)

    await old.stop()
    await renewed.start()
    const session = await signIn(renewed)
    await killHalfWay(renewed, both, () => ({ url, key: parseKey(newKey) }))
    await expect(old.start()).rejects.toThrow('Add it as a previous key')
    expect(await renewed.mustRun('rotate-key')).toContain('unset ENCRYPTION_KEY_PREVIOUS')
    expect((await session.request('GET', '/api/keys')).status).toBe(200)
    expect(await readAll({ url, key: parseKey(newKey) })).toEqual(IDS)
  },
  90_000,
)
