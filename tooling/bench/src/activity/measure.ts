import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { readPage } from '@workbench/activity'
import type { ActivityStore, Filter } from '@workbench/store'

const ROUNDS = 15

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0

/** The median time of a page of 50 from each store, in milliseconds. They take turns. */
export async function pageTimes(stores: ActivityStore[], filter: Filter): Promise<number[]> {
  const runs = stores.map((store) => ({ store, times: [] as number[] }))
  for (let round = 0; round < ROUNDS; round++) {
    for (const { store, times } of runs) {
      await nextTurn()
      const start = performance.now()
      await readPage(store, filter, { limit: 50 })
      times.push(performance.now() - start)
    }
  }
  return runs.map(({ times }) => median(times))
}

/** How long `work` took, and how long the event loop had to wait meanwhile. */
export async function watch(work: () => Promise<unknown>) {
  const delays = monitorEventLoopDelay({ resolution: 1 })
  delays.enable()
  await sleep(5)
  const start = performance.now()
  await work()
  const seconds = (performance.now() - start) / 1000
  await sleep(5)
  delays.disable()
  return {
    seconds: Number(seconds.toFixed(1)),
    'p99 wait, ms': Math.round(delays.percentile(99) / 1e6),
    'longest wait, ms': Math.round(delays.max / 1e6),
  }
}
