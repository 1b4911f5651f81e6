import { setImmediate } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import { describe, expect, test } from 'vitest'
import { createMemoryBudget } from '../call/memory-budget.ts'
import { createLongResults } from '../results/long-results.ts'
import { memoryResultStore } from '../results/store.ts'
import { createRunBatch, executionTools } from './execution.ts'

const ok = (result, rest) => ({ json: JSON.stringify(result), ...rest })

/** `run` gives a batch the outcomes that it is told to, or that the functions among them make. */
function setUp(options) {
  const clock = { time: 0 }
  const store = memoryResultStore()
  const longResults = createLongResults({
    store,
    log: { warn() {} },
    now: () => clock.time,
    ...options,
  })
  const execute = async (_caller, { args }, _signal, keep) =>
    keep(typeof args === 'function' ? await args() : args)
  const runBatch = createRunBatch(execute, longResults, createMemoryBudget())
  const [executeTools, readResult] = executionTools(runBatch, longResults)

  async function call(tool, args, userId = 'ann') {
    const { value, media } = await tool.call({ caller: { userId } }, args)
    expect(Buffer.byteLength(JSON.stringify(value))).toBeLessThan(39_100)
    return { ...value, images: media }
  }
  const read = (resultId, offset = 0, userId) => call(readResult, { resultId, offset }, userId)

  return {
    clock,
    store,
    read,
    run(outcomes, userId) {
      clock.time++
      return call(
        executeTools,
        { executions: outcomes.map((args) => ({ tool: 't', args })) },
        userId,
      )
    },
    async readWhole({ result, resultId, nextOffset }) {
      while (nextOffset) {
        const next = await read(resultId, nextOffset)
        expect(next.result.isWellFormed()).toBe(true)
        result += next.result
        nextOffset = next.nextOffset
      }
      return result
    },
  }
}

test('runs 8 at once and answers in order', async () => {
  let running = 0
  let most = 0
  const numbers = [...Array(20).keys()]
  const { results } = await setUp().run(
    numbers.map((number) => async () => {
      most = Math.max(most, ++running)
      for (let turn = number; turn < 20; turn++) await setImmediate()
      running--
      return ok(number)
    }),
  )
  expect(results.map(({ result }) => result)).toEqual(numbers)
  expect(most).toBe(8)
})

test('stores a long result as soon as its call ends, and keeps it for 15 minutes', async () => {
  const { run, read, store, clock } = setUp()
  const storedSoFar = async () => {
    await setImmediate()
    await setImmediate()
    return ok((await store.usage('ann', 0)).user)
  }
  const { results } = await run([ok({ text: 'x'.repeat(100_000) }), storedSoFar])
  expect(results[1]).toEqual({ result: 100_011 })

  clock.time += 15 * 60_000 - 1
  expect((await read(results[0].resultId, 100_000)).result).toBe('xxxxxxxxx"}')
  expect((await read(results[0].resultId, 100_012)).error).toBe('INVALID_ARGS')
  clock.time++
  expect((await read(results[0].resultId)).error).toBe('RESULT_NOT_FOUND')
})

const ROWS = Array.from({ length: 3000 }, (_, id) => ({ id, title: 'Printer on fire' }))

describe('no reply is long enough for a client to cut, and the parts join up', () => {
  test.each([
    ['rows', [ROWS], []],
    ['wide and escaped characters', ['\u0001'.repeat(9000) + '日😀"'.repeat(30_000)], []],
    ['a batch with one long result', [{ id: 1 }, ROWS, 'x'.repeat(20_000)], [0, 2]],
    ['a batch of short results', Array(100).fill('x'.repeat(350)), [...Array(100).keys()]],
    ['a batch of long results', Array(100).fill(ROWS), []],
  ])('%s', async (_, values, whole) => {
    const { run, readWhole } = setUp()
    const { results } = await run(values.map((value) => ok(value)))
    for (const [index, first] of results.entries()) {
      expect('resultId' in first).toBe(!whole.includes(index))
      const isJson = first.resultId && typeof values[index] !== 'string'
      expect(await readWhole(first)).toEqual(isJson ? JSON.stringify(values[index]) : values[index])
    }
  })

  test.each([
    [1, { error: 'INVALID_ARGS', message: 'id is missing.', schema: { enum: ROWS } }],
    [
      20,
      { error: 'INVALID_ARGS', message: 'id is missing.', schema: { enum: ROWS.slice(0, 200) } },
    ],
    [100, { error: 'BROWSER_UNAVAILABLE', message: '"😀'.repeat(9000) }],
  ])(
    '%i long failures, which keep their code and the start of their message',
    async (count, failure) => {
      const { run, readWhole } = setUp()
      const cut = (await run(Array(count).fill(failure))).results.filter(({ details }) => details)
      expect(cut.length).toBeGreaterThan(count * 0.7)
      for (const { error, message, details } of cut) {
        expect([error, message.slice(0, 12)]).toEqual([failure.error, failure.message.slice(0, 12)])
        expect(JSON.parse(await readWhole(details))).toEqual(failure)
      }
    },
  )

  test('long texts and warnings beside the results', async () => {
    const { run, readWhole } = setUp()
    const beside = { text: 'said '.repeat(900), warnings: ['"a.b" '.repeat(900)] }
    for (const { text, warnings } of (await run(Array(50).fill(ok(ROWS, beside)))).results) {
      expect(text.resultId ? await readWhole(text) : text).toBe(beside.text)
      const part = JSON.parse(warnings[0].replace(/^[^{]*/, ''))
      expect(JSON.parse(await readWhole(part))).toEqual(beside.warnings)
    }
  })
})

describe('images', () => {
  const image = (data) => ({ type: 'image', mimeType: 'image/png', data })
  const stub = (attached) => ({ result: { type: 'image', mimeType: 'image/png', attached } })

  test('come in the order of the executions, whichever ends first', async () => {
    const { results, images } = await setUp().run([
      () => setImmediate(ok(image('AAAA'))),
      ok(image('BBB=')),
      ok(image('not base64!!')),
    ])
    expect(results).toEqual([stub(1), stub(2), { result: image('not base64!!') }])
    expect(images).toEqual([image('AAAA'), image('BBB=')])
  })

  test("stay in their results past a batch's limit, which a single call does not have", async () => {
    const { run } = setUp()
    const large = ok(image('A'.repeat(17 * 2 ** 20)))
    expect((await run([large])).results).toEqual([stub(1)])
    const { results, images, warnings } = await run([large, ok(image('AAAA'))])
    expect(results).toMatchObject([{ totalLength: large.json.length }, stub(1)])
    expect([images.length, warnings]).toEqual([1, [expect.stringContaining('16 MiB of images')]])
  })
})

describe('the quota', () => {
  const MIB = 2 ** 20
  const quota = { user: 3 * MIB, everyone: 4 * MIB, guaranteed: 2 * MIB }
  const long = (mebibytes = 1) => ok('x'.repeat(mebibytes * MIB))

  test("makes room by deleting the user's oldest results, and says so", async () => {
    const { run, read, clock } = setUp({ quota })
    const his = (await run([long()], 'bob')).results[0].resultId
    const replies = []
    for (const size of [1, 1, 1, 2]) replies.push(await run([long(size)]))
    const said = [expect.stringMatching(/3 MiB.*oldest 2 /)]
    expect(replies.map(({ warnings }) => warnings)).toEqual([undefined, undefined, undefined, said])
    const reads = await Promise.all(replies.map(({ results }) => read(results[0].resultId)))
    const gone = 'RESULT_NOT_FOUND'
    expect(reads.map(({ error }) => error)).toEqual([gone, gone, undefined, undefined])
    expect(await read(his, 0, 'bob')).toHaveProperty('result')

    clock.time += 15 * 60_000
    expect((await run([long(3)])).warnings).toBeUndefined()
  })

  test('deletes no result of the same reply, and none for a result that cannot fit', async () => {
    const { run, read } = setUp({ quota })
    const { results, warnings } = await run([long(2), long(2), long(1)])
    expect(results[1]).toEqual({
      result: expect.stringMatching(/^x{9000}/),
      totalLength: 2 * MIB,
      truncated: true,
    })
    expect(warnings).toEqual([expect.stringMatching(/truncated.*do not repeat a change/)])
    expect((await run([long(4)])).results[0].truncated).toBe(true)
    for (const at of [0, 2]) expect(await read(results[at].resultId)).toHaveProperty('result')
  })

  test('deletes no result of a reply that has yet to be sent', async () => {
    const { run, read, store } = setUp({ quota })
    let later
    async function overlap() {
      await expect.poll(async () => (await store.usage('ann', 0)).user).toBe(2 * MIB)
      later = await run([long(2)])
      return ok(null)
    }
    const { results } = await run([long(2), overlap])
    expect(later.results[0].truncated).toBe(true)
    expect(await read(results[0].resultId)).toHaveProperty('result')
  })

  test('shrinks to a guaranteed share when others have used up the total', async () => {
    const { run } = setUp({ quota })
    expect((await run([long(3)], 'bob')).warnings).toBeUndefined()
    const { results, warnings } = await run([long(2), long(1)])
    expect(results.map(({ truncated }) => truncated)).toEqual([undefined, true])
    expect(warnings).toEqual([expect.stringContaining('room for 2 MiB')])
  })
})

test('a result that the store refuses is a success that can be read whole, by its owner', async () => {
  let tries = 0
  async function put() {
    tries++
    throw new CodedError('STORE_FULL', 'The disk is full.')
  }
  const { run, read, readWhole } = setUp({ store: { ...memoryResultStore(), put } })
  const { results, warnings } = await run([ok(ROWS), ok(ROWS)])
  expect([tries, warnings]).toEqual([1, [expect.stringMatching(/calls ran.*STORE_FULL/)]])
  for (const first of results) expect(JSON.parse(await readWhole(first))).toEqual(ROWS)
  expect((await read(results[0].resultId, 0, 'bob')).error).toBe('RESULT_NOT_FOUND')
})
