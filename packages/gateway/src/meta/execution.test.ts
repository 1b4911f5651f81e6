import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { createLongResults } from '../results/long-results.ts'
import { memoryResultStore } from '../results/memory.ts'
import { executionTools } from './execution.ts'

const call = { caller: { userId: 'u' } }

test('runs 8 at once and answers in order', async () => {
  let running = 0
  let most = 0
  const [executeTools] = executionTools(
    async (_, { tool }) => {
      most = Math.max(most, ++running)
      for (let turn = Number(tool); turn < 20; turn++) await setImmediate()
      running--
      return { result: tool }
    },
    createLongResults({ store: memoryResultStore() }),
  )

  const names = Array.from({ length: 20 }, (_, index) => String(index))
  const { value } = await executeTools.call(call, { executions: names.map((tool) => ({ tool })) })
  expect(value.results.map(({ result }) => result)).toEqual(names)
  expect(most).toBe(8)
})

test('keeps a long result for 15 minutes', async () => {
  let time = 0
  const [executeTools, readResult] = executionTools(
    async () => ({ result: { text: 'x'.repeat(50_000) } }),
    createLongResults({ store: memoryResultStore(), now: () => time }),
  )
  const { value } = await executeTools.call(call, { executions: [{ tool: 'long' }] })
  const rest = { resultId: value.results[0].resultId, offset: 50_000 }

  time = 15 * 60_000 - 1
  expect((await readResult.call(call, rest)).value.result).toBe('xxxxxxxxx"}')
  time++
  expect((await readResult.call(call, rest)).value.error).toBe('RESULT_NOT_FOUND')
})
