import { once } from 'node:events'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { forCall } from './for-call.ts'

test("a plugin's own time limit on a request outlasts a garbage collection", async () => {
  const fetch = (_url, { signal }) =>
    once(signal, 'abort').then(() => Promise.reject(signal.reason))
  const call = { signal: new AbortController().signal, http: fetch, publicFetch: fetch }
  const ctx = forCall({}, call)

  const outcome = ctx
    .http('https://desk.example/', { signal: AbortSignal.timeout(300) })
    .catch((error) => error.name)
  await nextTurn()
  setFlagsFromString('--expose-gc')
  runInNewContext('gc')()
  expect(await outcome).toBe('TimeoutError')
})
