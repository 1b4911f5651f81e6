import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { signIn } from '@workbench/fixtures/session'
import { createWorkbench, startWorkbench } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

test('a backup taken under write load restores whole, and replaces nothing', async () => {
  const live = await startWorkbench()
  onTestFinished(live.close)
  const session = await signIn(live)
  const acknowledged = []
  let writing = true
  const writers = [0, 1, 2].map(async (writer) => {
    for (let n = 0; writing; n++) {
      const name = `${writer}-${n}`
      const { body } = await session.request('POST', '/api/keys', { name })
      acknowledged.push({ name, key: body.secret })
      await session.request('PUT', `/api/vault/entry${writer}`, { value: name })
    }
  })
  await expect.poll(() => acknowledged.length, { timeout: 20_000 }).toBeGreaterThan(10)
  const before = [...acknowledged]
  const file = join(live.home, "it's a copy.db")
  const said = await live.mustRun('backup', file)
  writing = false
  await Promise.all(writers)
  expect(acknowledged.length).toBeGreaterThan(before.length + 3)
  expect(said).toContain(join(live.dataDir, 'encryption.key'))
  expect(statSync(file).mode & 0o777).toBe(0o600)

  const bytes = readFileSync(file)
  expect((await live.cli('backup', file)).stderr).toContain('already exists')
  expect((await live.cli('backup', 'no/such.db')).stderr).toContain('directory does not exist')
  expect(readFileSync(file).equals(bytes)).toBe(true)
  expect(readdirSync(live.home).sort()).toEqual(['.workbench', "it's a copy.db"])

  const restored = await createWorkbench()
  onTestFinished(restored.close)
  mkdirSync(restored.dataDir)
  copyFileSync(file, join(restored.dataDir, 'workbench.db'))
  copyFileSync(join(live.dataDir, 'encryption.key'), join(restored.dataDir, 'encryption.key'))
  await restored.start()
  for (const { name, key } of before) {
    expect((await restored.request('GET', '/api/connections', { key })).status, name).toBe(200)
  }
  const { text } = await (await signIn(restored)).request('GET', '/api/vault')
  for (const entry of ['entry0', 'entry1', 'entry2']) expect(text).toContain(entry)
})

test.each([
  [{}, 'There is no database'],
  [{ DATABASE_URL: 'postgres://ann:hunter2@127.0.0.1/x' }, 'pg_dump'],
])('with %j it says %s, and writes nothing', async (env, message) => {
  const workbench = await createWorkbench({ env })
  onTestFinished(workbench.close)
  const { code, stderr } = await workbench.cli('backup', 'copy.db')
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)])
  expect(stderr).not.toContain('hunter2')
  expect(readdirSync(workbench.home)).toEqual([])
})
