import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { createWorkbench, OWNER } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'
import { knock, startDoors } from '../src/doors.ts'
import { report } from '../src/harness.ts'
import { mountSmallDisk } from '../src/small-disk.ts'

const on = ({ path, wrapper }) => ({ wrapper, env: { DATA_DIR: join(path, 'data') } })

function expectNamed({ code, stderr }, cause) {
  expect(stderr).toMatch(cause)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect(code).toBe(1)
}

/** The write-ahead log may have room of its own, so this writes until the database is full too. */
async function fillUp(disk, session) {
  disk.fill()
  for (;;) {
    const reply = await session.request('POST', '/api/keys', {})
    if (reply.status >= 300) return reply
  }
}

test('on a full disk, writes keep their results and keys can still be revoked', async () => {
  const disk = await mountSmallDisk()
  // The server's log is on a full disk too.
  const wrapper = [
    ...disk.wrapper,
    'sh',
    '-c',
    'case "$3" in serve) exec 2>/dev/full;; esac; exec "$@"',
    'sh',
  ]
  const { server, session, newKey, doors } = await startDoors({ ...on(disk), wrapper })
  const [first, second] = [await newKey(), await newKey()]
  const use = async ({ secret }) =>
    (await server.request('GET', '/api/connections', { key: secret })).status

  const refusal = await fillUp(disk, session)
  expect([refusal.status, refusal.body.error]).toEqual([503, 'STORE_FULL'])
  expectNamed(
    await server.cli('user', 'add', `${'a'.repeat(60)}@example.com`),
    /disk is full.*STORE_FULL/,
  )
  const answers = await knock(doors)
  report({ slowestMs: Math.max(...answers.map(({ ms }) => ms)) })
  expect(answers.filter(({ status, text }) => status !== 200 || !text.includes('ordered'))).toEqual(
    [],
  )

  expect([await use(first), await use(second)]).toEqual([200, 200])
  await fillUp(disk, session)
  await session.mustRequest('DELETE', `/api/keys/${first.key.id}`)
  await fillUp(disk, session)
  await server.mustRun('key', 'revoke', second.key.id)
  await expect.poll(async () => [await use(first), await use(second)]).toEqual([401, 401])
  await fillUp(disk, session)
  await session.mustRequest('DELETE', '/api/connections/shop')

  disk.free()
  await newKey()
  // The records of the writes have waited for room.
  const recorded = async () =>
    JSON.stringify(await session.mustRequest('GET', '/api/activity?limit=200'))
  await expect.poll(recorded).toContain('shop_order')
})

test('an approved write keeps its result when the disk fills while it runs', async () => {
  const disk = await mountSmallDisk()
  const { server, session, newKey } = await startDoors(on(disk), () => fillUp(disk, session))
  const { secret: key } = await newKey({ effects: { write: 'ask' } })
  const order = () => server.request('POST', '/rest/shop', { key, body: { tool: 'shop_order' } })
  const { approvalId } = (await order()).body
  await session.mustRequest('POST', `/api/approvals/${approvalId}`, { approve: true })
  expect((await order()).body).toEqual({ result: { ordered: true } })
})

test.each([
  ['a full disk', (disk) => disk.fill(), /STORE_FULL|ENOSPC/],
  ['a read-only disk', (disk) => disk.makeReadOnly(), /STORE_READ_ONLY|EROFS/],
])('the server and the commands name %s', async (_what, spoil, cause) => {
  const disk = await mountSmallDisk()
  const used = await createWorkbench(on(disk))
  const fresh = await createWorkbench({ ...on(disk), env: { DATA_DIR: join(disk.path, 'new') } })
  for (const workbench of [used, fresh]) onTestFinished(workbench.close)
  await used.createKey()
  spoil(disk)

  for (const workbench of [used, fresh]) {
    expectNamed(await workbench.cli('serve'), cause)
    expectNamed(await workbench.cli('key', 'create', OWNER), cause)
  }
})

test('the server names a directory that its user may not write to', async () => {
  // With no user mapped into its namespace, even root is held to a file's mode.
  const workbench = await createWorkbench({ wrapper: ['unshare', '-U'] })
  onTestFinished(workbench.close)
  await workbench.createKey()
  chmodSync(workbench.dataDir, 0o500)
  onTestFinished(() => chmodSync(workbench.dataDir, 0o700))
  expectNamed(await workbench.cli('serve'), /\.workbench is read-only \(EACCES\).*STORE_READ_ONLY/)
})
