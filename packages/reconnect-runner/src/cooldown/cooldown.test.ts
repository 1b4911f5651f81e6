import { memoryLeases, memoryRecords } from '@workbench/common'
import { expect, it } from 'vitest'
import { COOLDOWN_MS, createCooldown } from './cooldown.ts'

const recipe = {
  credentials: [
    { key: 'user', label: 'User' },
    { key: 'password', label: 'Password', secret: true },
  ],
  steps: [{ goto: 'loginUrl' }],
}
const bindings = { user: 'email', password: 'sso' }
const wiki = { userId: 'u1', integration: 'wiki', account: 'default', recipe, bindings }
const desk = { ...wiki, integration: 'desk' }
const SUCCESS = { ok: true, cookies: [], typedSecrets: ['password'] }
const FAILURE = {
  ok: false,
  step: 3,
  reason: 'STEP_TIMEOUT',
  message: 'No.',
  typedSecrets: ['password'],
}

/** Each `process()` is another server over the same storage. */
function setUp() {
  const world = { time: 1000, runs: 0 }
  const now = () => world.time
  const storage = { records: memoryRecords({ now }), leases: memoryLeases({ now }), now }
  const process = () => createCooldown(storage)
  const attempt = (request, result) =>
    process().withTurn(request, ({ record }) =>
      record(async () => {
        world.runs++
        await new Promise(setImmediate)
        return result
      }),
    )
  return { world, storage, process, attempt, cooldown: process() }
}

it.each([SUCCESS, FAILURE])('runs once in ten minutes when ok is $ok', async (result) => {
  const { world, attempt } = setUp()
  expect(await attempt(wiki, result)).toEqual({ value: result })
  world.time += COOLDOWN_MS - 1
  expect(await attempt(wiki, result)).toMatchObject({ held: { until: 1000 + COOLDOWN_MS } })
  world.time += 1
  await attempt(wiki, result)
  expect(world.runs).toBe(2)
})

it('keeps a window for each user, integration and account, and one for imports', async () => {
  const { world, attempt, cooldown } = setUp()
  const imported = (account) => ({ ...wiki, account, importOnly: true })
  const apart = [wiki, desk, { ...wiki, userId: 'u2' }, { ...wiki, account: 'work' }, imported('a')]
  for (const request of apart) await attempt(request, SUCCESS)
  expect(world.runs).toBe(5)
  expect(await attempt(imported('b'), SUCCESS)).toMatchObject({ held: { run: { account: 'a' } } })
  expect(await cooldown.latest(imported('b'))).toBeUndefined()
  expect(await cooldown.failAfterAll(imported('b'), 'SESSION_ENDED')).toBe(false)
})

it('gives racing processes one run, and tells the rest how it went', async () => {
  const { world, attempt } = setUp()
  const results = await Promise.all(Array.from({ length: 6 }, () => attempt(wiki, SUCCESS)))
  expect(world.runs).toBe(1)
  expect(results.filter(({ held }) => held?.run.outcome === 'succeeded')).toHaveLength(5)
})

it.each([
  [FAILURE, 1],
  [SUCCESS, 2],
])('lets recipes that share a secret race to one wrong password (%#)', async (result, runs) => {
  const { world, attempt } = setUp()
  await Promise.all([attempt(wiki, result), attempt(desk, result)])
  expect(world.runs).toBe(runs)
})

it('holds other recipes only for a secret that was typed, and only for that user', async () => {
  const { world, attempt, cooldown } = setUp()
  await attempt(wiki, { ...FAILURE, typedSecrets: [] })
  expect(await cooldown.holdOn(desk, bindings)).toBeUndefined()
  world.time += COOLDOWN_MS
  await attempt(wiki, FAILURE)
  expect(await cooldown.holdOn(desk, bindings)).toMatchObject({
    entry: 'sso',
    run: { integration: 'wiki' },
  })
  expect(await cooldown.holdOn(desk, { ...bindings, password: 'other' })).toBeUndefined()
  expect(await cooldown.holdOn({ ...desk, userId: 'u2' }, bindings)).toBeUndefined()
  world.time += COOLDOWN_MS
  expect(await cooldown.holdOn(desk, bindings)).toBeUndefined()
})

it('counts a crash as a failure that typed its secrets', async () => {
  const { world, storage, attempt, cooldown } = setUp()
  // A dead process neither extends nor releases its leases.
  const acquire = async (name, ttlMs) =>
    (await storage.leases.acquire(name, ttlMs)) && {
      extend: async () => true,
      release: async () => {},
    }
  const crashed = createCooldown({ ...storage, leases: { acquire } }).withTurn(wiki, ({ record }) =>
    record(() => Promise.reject(new Error('killed'))),
  )
  await expect(crashed).rejects.toThrow('killed')
  expect(await cooldown.latest(wiki)).toMatchObject({ outcome: 'running' })

  world.time += 60_000
  const run = { outcome: 'failed', reason: 'INTERRUPTED' }
  expect(await attempt(desk, SUCCESS)).toMatchObject({ held: { entry: 'sso', run } })
  expect(await attempt(wiki, SUCCESS)).toMatchObject({ held: { run } })
  expect(world.runs).toBe(0)
})

it('records nothing when the work stands down', async () => {
  const { cooldown } = setUp()
  expect(await cooldown.withTurn(wiki, async () => 'busy')).toEqual({ value: 'busy' })
  expect([await cooldown.latest(wiki), await cooldown.holdOn(wiki)]).toEqual([undefined, undefined])
})

it('turns a success into a failure only within its window', async () => {
  const { world, attempt, cooldown } = setUp()
  await attempt(wiki, SUCCESS)
  world.time += COOLDOWN_MS
  expect(await cooldown.failAfterAll(wiki, 'SESSION_ENDED')).toBe(false)
  await attempt(wiki, SUCCESS)
  expect(await cooldown.failAfterAll(wiki, 'RETRY_REJECTED')).toBe(true)
  expect(await cooldown.latest(wiki)).toMatchObject({ outcome: 'failed', reason: 'RETRY_REJECTED' })
  expect(await cooldown.holdOn(desk, bindings)).toMatchObject({ entry: 'sso' })
})

it('clears a window and the holds it caused, and keeps the outcome on record', async () => {
  const { attempt, cooldown } = setUp()
  await attempt(wiki, FAILURE)
  await cooldown.clear(wiki)
  expect(await cooldown.latest(wiki)).toMatchObject({
    outcome: 'failed',
    step: 3,
    reason: 'STEP_TIMEOUT',
  })
  expect(await cooldown.holdOn(wiki, bindings)).toBeUndefined()
  expect(await cooldown.holdOn(desk, bindings)).toBeUndefined()
})

it("clears a hold on an entry, and leaves the failed recipe's own window", async () => {
  const { attempt, cooldown } = setUp()
  await attempt(wiki, FAILURE)
  await cooldown.clear(desk, bindings)
  expect(await attempt(desk, SUCCESS)).toEqual({ value: SUCCESS })
  expect(await cooldown.holdOn(wiki)).toMatchObject({ run: { outcome: 'failed' } })
})

it('waits briefly, and longer each time, while the site is down before anything is typed', async () => {
  const { world, attempt, cooldown } = setUp()
  const down = { ...FAILURE, reason: 'SITE_UNAVAILABLE', typedSecrets: [], typedNothing: true }
  const results = [...Array(6).fill(down), { ...down, typedNothing: false }, down]
  const waits = []
  for (const result of results) {
    await attempt(wiki, result)
    const { until } = await cooldown.holdOn(wiki)
    waits.push((until - world.time) / 1000)
    world.time = until
  }
  expect(waits).toEqual([5, 10, 20, 40, 60, 60, 600, 5])
})
