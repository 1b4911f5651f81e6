import { once } from 'node:events'
import { CodedError, memoryRecords } from '@workbench/common'
import { startService } from '@workbench/fixtures/http'
import { expect, onTestFinished, test } from 'vitest'
import { createReplicas } from './replicas.ts'

const ann = { userId: 'ann' }
const log = { debug() {}, info() {}, warn() {}, error() {} }

/** Replicas on one store, with a clock that stands still: a lease runs out only at `pass`. */
function createWorld() {
  let time = Date.now()
  const kinds = new Map()
  const records = (kind) => kinds.get(kind) ?? kinds.set(kind, memoryRecords()).get(kind)

  async function start(name, { addressed = true, ttlMs = 200 } = {}) {
    const self = { name, runs: 0, open: new Set(), abandoned: [], dropsAnswers: 0 }
    const service = await startService(async ({ body }, response) => {
      const hungUp = new AbortController()
      response.on('close', () => hungUp.abort())
      const answer = await replicas.answer(body, hungUp.signal).catch(() => undefined)
      if (self.dropsAnswers-- > 0) return response.destroy()
      return response.writeHead(answer ? 200 : 401).end(answer)
    })
    const replicas = createReplicas({
      records,
      url: addressed ? service.url : undefined,
      log,
      ttlMs,
      now: () => time,
    })
    replicas.keep({
      isOpen: (userId) => self.open.has(userId),
      async abandon(userId) {
        self.open.delete(userId)
        self.abandoned.push(userId)
      },
    })
    async function browse({ userId }) {
      self.runs++
      self.open.add(userId)
      return name
    }
    onTestFinished(() => Promise.all([replicas.close(), service.close().catch(() => {})]))
    return Object.assign(self, {
      replicas,
      service,
      browse: replicas.atOwner('browse', browse),
      look: replicas.atOwner('look', async () => name, { readOnly: true }),
    })
  }
  return { start, pass: (ms) => (time += ms) }
}

/** Its heartbeat does not come within a test. */
const FROZEN = { ttlMs: 20_000 }

test('replicas that race agree on one owner, until the browser closes', async () => {
  const { start } = createWorld()
  const all = await Promise.all(['a', 'b', 'c'].map((name) => start(name)))
  const names = await Promise.all([...all, ...all].map(({ browse }) => browse(ann)))
  expect(new Set(names).size).toBe(1)

  const owner = all.find(({ name }) => name === names[0])
  const other = all.find((replica) => replica !== owner)
  expect(await other.browse({ userId: 'bo' })).toBe(other.name)
  owner.open.clear()
  await expect.poll(() => other.look(ann)).toBe(other.name)
  expect(await other.browse(ann)).toBe(other.name)
})

test('a replica that lost its lease may not write, and closes the browser', async () => {
  const { start, pass } = createWorld()
  const [a, b] = [await start('a', FROZEN), await start('b')]
  await a.browse(ann)
  pass(21_000)
  await expect(a.replicas.checkHeld('ann')).resolves.toBeUndefined()
  expect(await b.browse(ann)).toBe('b')
  await expect(a.replicas.checkHeld('ann')).rejects.toThrow('another replica')
  expect(await a.browse(ann)).toBe('b')
  expect(a.abandoned).toEqual(['ann'])
})

test('a call waits out the lease of an owner that refuses connections', async () => {
  const { start, pass } = createWorld()
  const [a, b] = [await start('a', FROZEN), await start('b')]
  await a.browse(ann)
  await a.service.close()
  await expect(b.browse(ann)).rejects.toThrow(/ECONNREFUSED.*INTERNAL_URL/)
  const waiting = b.browse(ann)
  setTimeout(pass, 50, 21_000)
  expect(await waiting).toBe('b')
})

test('when an answer is lost, a read is repeated and a write is not', async () => {
  const { start } = createWorld()
  const [a, b] = [await start('a'), await start('b')]
  await a.browse(ann)
  a.dropsAnswers = 1
  await expect(b.browse(ann)).rejects.toMatchObject({ details: { outcome: 'unknown' } })
  expect([a.runs, b.runs]).toEqual([2, 0])
  a.dropsAnswers = 1
  expect(await b.look(ann)).toBe('a')
})

test('errors and cancellation cross over', async () => {
  const { start } = createWorld()
  const [a, b] = [await start('a'), await start('b')]
  const signals = []
  const [, wait] = [a, b].map(({ replicas }) =>
    replicas.atOwner('wait', async ({ fails }, signal) => {
      if (fails) throw new CodedError('TAB_LIMIT', 'Too many.', { details: { limit: 10 } })
      signals.push(signal)
      await once(signal, 'abort')
    }),
  )
  await a.browse(ann)
  await expect(wait({ ...ann, fails: true })).rejects.toMatchObject({
    code: 'TAB_LIMIT',
    message: 'Too many.',
    details: { limit: 10 },
  })

  const leaving = new AbortController()
  const waiting = wait(ann, leaving.signal)
  await expect.poll(() => signals[0]?.aborted).toBe(false)
  leaving.abort(new Error('Left'))
  await expect(waiting).rejects.toThrow('Left')
  await expect.poll(() => signals[0].aborted).toBe(true)
})

test('forwarded work is refused by a replica that is not the owner', async () => {
  const { start } = createWorld()
  const [a, b] = [await start('a'), await start('b')]
  await a.browse(ann)
  expect(await a.replicas.asHolder('ann', async () => 'ran')).toBe('ran')
  await expect(b.replicas.asHolder('ann', async () => 'ran')).rejects.toThrow('Another replica')
})

test('a message opens once, for its addressee, in time, and shows nothing', async () => {
  const { start, pass } = createWorld()
  const [a, b] = [await start('a', FROZEN), await start('b')]
  const stranger = await createWorld().start('stranger')
  await a.browse(ann)
  await b.browse(ann)
  const { id } = await b.replicas.route('ann', { there: async (holder) => holder })
  const seal = (from = b) => from.replicas.seal(id, 'a-cookie')
  const refused = (opening) => expect(opening).rejects.toMatchObject({ code: 'UNAUTHORIZED' })

  const [sealed, late] = [await seal(), await seal()]
  const decoded = sealed.split('.').map((part) => Buffer.from(part, 'base64url').toString())
  expect(decoded.join()).not.toContain('a-cookie')
  await refused(b.replicas.open(sealed))
  expect(await a.replicas.open(sealed)).toBe('a-cookie')
  await refused(a.replicas.open(sealed))
  await refused(a.replicas.open(await seal(stranger)))
  pass(31_000)
  await refused(a.replicas.open(late))
})

test('a second process without an address is told the setting, until the first is gone', async () => {
  const { start, pass } = createWorld()
  const a = await start('a', { ...FROZEN, addressed: false })
  const b = await start('b', { addressed: false })
  await a.browse(ann)
  await expect(b.browse(ann)).rejects.toThrow('set INTERNAL_URL on each')
  pass(21_000)
  expect(await b.browse(ann)).toBe('b')
})
