import { afterEach, expect, test, vi } from 'vitest'
import { createRecorder, startPruning } from './index.ts'
import { CAPACITY } from './queue.ts'

const ann = { userId: 'ann', email: 'ann@example.com', agent: { id: 'key_1', name: 'laptop' } }
const call = { door: 'mcp', integration: 'desk', tool: 'desk_get', outcome: 'ok', durationMs: 1.6 }
const inPortal = { id: 'ann', agent: { id: 'portal', name: 'Portal' }, door: 'portal' }
const change = { action: 'key.revoked', subject: 'laptop' }

function setUp() {
  const database = { up: true, batches: [] }
  const log = { warn: vi.fn(), error: vi.fn() }
  async function append(entries) {
    if (!database.up) throw new Error('connection refused')
    database.batches.push(entries)
  }
  return { database, log, ...createRecorder({ store: { append }, log, now: () => 5 }) }
}

afterEach(() => vi.useRealTimers())

test('writes calls later, in order and in batches, and a change at once', async () => {
  const { database, recordCall, recordChange, flush } = setUp()
  for (let count = 0; count < 1200; count++) recordCall(ann, { ...call, args: 'private' })
  await recordChange(inPortal, change)
  expect(database.batches.splice(0)).toMatchObject([[{ kind: 'change', subject: 'laptop' }]])

  await Promise.all([flush(), flush()])
  expect(database.batches.map((batch) => batch.length)).toEqual([500, 500, 200])
  const ids = database.batches.flat().map(({ id }) => id)
  expect(ids).toEqual([...new Set(ids)].sort())
  expect(database.batches[0][0]).toMatchObject({ at: 5, agentName: 'laptop', durationMs: 2 })
  expect(JSON.stringify(database.batches[0])).not.toContain('private')
})

test('tries again by itself until the database is back', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { database, log, recordCall, recordChange } = setUp()
  database.up = false
  recordCall(ann, call)
  await recordChange(inPortal, change)
  await vi.advanceTimersByTimeAsync(5000)
  expect(log.warn.mock.calls).toEqual([[{ reason: 'connection refused' }, expect.any(String)]])
  database.up = true
  await vi.advanceTimersByTimeAsync(5000)
  expect(database.batches).toMatchObject([[{ kind: 'call' }, { kind: 'change' }]])
})

test('a database that hangs does not hold up a change for more than 5 s', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { recordChange } = createRecorder({ store: { append: () => new Promise(() => {}) } })
  const done = vi.fn()
  recordChange(inPortal, change).then(done)
  await vi.advanceTimersByTimeAsync(4999)
  expect(done).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect(done).toHaveBeenCalled()
})

test('a full queue drops calls but not changes, and says how many', async () => {
  const { database, log, recordCall, recordChange, stats, flush } = setUp()
  database.up = false
  for (let count = 0; count < CAPACITY + 7; count++) recordCall(ann, call)
  await recordChange(inPortal, change)
  await flush()
  expect(stats()).toEqual({ waiting: CAPACITY + 1, dropped: 7 })

  database.up = true
  await flush()
  expect(database.batches.flat()).toHaveLength(CAPACITY + 1)
  expect(log.error).toHaveBeenLastCalledWith({ dropped: 7, from: 5, to: 5 }, expect.any(String))
})

test.each([
  [true, 1, []],
  [false, 0, [{ dropped: 1, from: 5, to: 5 }]],
])('closing with the database up: %s', async (up, written, reported) => {
  const { database, log, recordCall, close } = setUp()
  database.up = up
  recordCall(ann, call)
  await close()
  expect(database.batches).toHaveLength(written)
  expect(log.error.mock.calls.slice(-1).map(([fields]) => fields)).toEqual(reported)
})

test('cuts long names, and leaves no half of a character', async () => {
  const { database, recordCall, flush } = setUp()
  recordCall(ann, { ...call, tool: '😀'.repeat(1e5), account: 'a'.repeat(200) })
  await flush()
  const [[{ tool, account }]] = database.batches
  expect(tool).toBe(`${'😀'.repeat(99)}\ufffd…`)
  expect(account).toHaveLength(200)
})

test('prunes at the start and every ten minutes, past a failure, until it is stopped', async () => {
  vi.useFakeTimers({ now: 1000 })
  const prune = vi.fn(async () => {}).mockRejectedValueOnce(new Error('down'))
  const log = { warn: vi.fn() }
  const pruning = startPruning({ store: { prune }, log, keepMs: 400 })
  await vi.advanceTimersByTimeAsync(600_000)
  await pruning.stop()
  await vi.advanceTimersByTimeAsync(600_000)
  expect(prune.mock.calls.map(([before]) => before)).toEqual([600, 600_600])
  expect(log.warn).toHaveBeenCalledOnce()
})

test('writes that end together share one commit, and a read waits for none', async () => {
  const { database, recordCall } = setUp()
  expect(recordCall(ann, { ...call, effect: 'read' })).toBeUndefined()
  await Promise.all(['write', 'destructive'].map((effect) => recordCall(ann, { ...call, effect })))
  expect(database.batches.map((batch) => batch.length)).toEqual([3])
})

test('a write is answered though the database hangs', async () => {
  vi.useFakeTimers()
  const { recordCall } = createRecorder({ store: { append: () => new Promise(() => {}) }, log: {} })
  const answered = vi.fn()
  recordCall(ann, { ...call, effect: 'write' }).then(answered)
  await vi.advanceTimersByTimeAsync(4999)
  expect(answered).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect(answered).toHaveBeenCalled()
})
