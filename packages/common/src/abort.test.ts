import { setImmediate as nextTurn } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { limitedTo, unlessAborted } from './abort.ts'

const forEver = new Promise(() => {})

test('a limit outlasts a garbage collection', async () => {
  setFlagsFromString('--expose-gc')
  const signal = limitedTo(300, new AbortController().signal)
  const outcome = unlessAborted(signal, forEver).catch((error) => error.name)
  await nextTurn()
  runInNewContext('gc')()
  expect(await outcome).toBe('TimeoutError')
})

test("a limit gives the other signal's reason when that comes first", async () => {
  const signal = limitedTo(60_000, AbortSignal.abort('taken over'))
  await expect(unlessAborted(signal, forEver)).rejects.toBe('taken over')
})
