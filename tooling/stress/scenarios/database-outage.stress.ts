import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startPostgres } from '@workbench/fixtures/postgres'
import Database from 'libsql'
import { expect, onTestFinished, test } from 'vitest'
import { knock, startDoors } from '../src/doors.ts'
import { report } from '../src/harness.ts'

const slowest = (answers) => Math.max(...answers.map(({ ms }) => ms))
const failures = (answers) =>
  answers.filter(({ status, text }) => status !== 200 || !text.includes('ordered'))
const readyz = (server) => () => server.request('GET', '/readyz')

async function expectRecovery({ server, session, doors }) {
  await expect.poll(async () => (await readyz(server)()).status).toBe(200)
  await expect.poll(async () => failures(await knock(doors))).toEqual([])
  expect((await session.request('POST', '/api/keys', {})).status).toBe(201)
}

test('while SQLite is locked, calls and reads go on, and a change is refused', async () => {
  const world = await startDoors({})
  const { server, session, doors } = world
  const other = new Database(join(server.dataDir, 'workbench.db'), { timeout: 10_000 })
  onTestFinished(() => void other.close())

  const { result, longestMs, heldMs, failed } = await server.beside(async () => {
    other.exec('begin exclusive')
    const change = () => session.request('POST', '/api/keys', {})
    const changes = knock(Object.fromEntries(Array.from({ length: 20 }, (_, n) => [n, change])))
    const list = () => session.request('GET', '/api/keys')
    return Promise.all([changes, knock(doors), knock({ list, readyz: readyz(server) })])
  })
  const [changes, calls, [list, ready]] = result
  report({
    changeMs: slowest(changes),
    callMs: slowest(calls),
    readMs: list.ms,
    readyzMs: ready.ms,
    longestMs,
    heldMs,
  })
  for (const { status, text } of changes)
    expect([status, JSON.parse(text).error]).toEqual([503, 'STORE_BUSY'])
  expect(failures(calls)).toEqual([])
  expect([list.status, ready.status, failed]).toEqual([200, 503, 0])
  expect(slowest(result.flat())).toBeLessThan(10_000)
  // A wait that blocked the event loop would hold these up for as long as the changes.
  expect(Math.max(list.ms, longestMs)).toBeLessThan(slowest(changes) / 2)

  other.exec('rollback')
  await expectRecovery(world)
})

async function onPostgres(onWrite) {
  const postgres = await startPostgres()
  onTestFinished(postgres.close)
  const env = { DATABASE_URL: await postgres.createDatabase(), ENCRYPTION_KEY: 'ab'.repeat(32) }
  return { postgres, ...(await startDoors({ env }, onWrite)) }
}

test.each([
  ['frozen', 'freeze'],
  ['stopped', 'restart'],
])('while PostgreSQL is %s, every door answers 503', async (_state, during) => {
  const world = await onPostgres()
  const { postgres, server, session, doors } = world
  expect(failures(await knock(doors))).toEqual([])

  await postgres[during](async () => {
    const [ready] = await knock({ readyz: readyz(server) })
    // A key is cached for half a second, and until then a call may need no database at all.
    await sleep(600)
    const answers = await knock({ ...doors, portal: () => session.request('GET', '/api/keys') })
    report({ readyzMs: ready.ms, slowestMs: slowest(answers) })
    expect(ready.status).toBe(503)
    expect(
      answers.filter(({ status, text }) => status !== 503 || !text.includes('STORE_UNAVAILABLE')),
    ).toEqual([])
    expect(slowest([ready, ...answers])).toBeLessThan(10_000)
  })
  await expectRecovery(world)
})

test('writes that are under way when PostgreSQL freezes keep their results', async () => {
  let hold = () => {}
  const { postgres, doors } = await onPostgres(() => hold())
  await knock(doors)
  const held = []
  hold = () => new Promise((release) => held.push(release))
  const answering = knock(doors)
  await expect.poll(() => held.length).toBe(Object.keys(doors).length)

  await postgres.freeze(async () => {
    const began = performance.now()
    for (const release of held) release()
    const answers = await answering
    const waitedMs = performance.now() - began
    report({ waitedMs })
    expect(failures(answers)).toEqual([])
    expect(waitedMs).toBeLessThan(10_000)
  })
})
