import { setImmediate as nextTurn } from 'node:timers/promises'

const SLICE_MS = 10

/** Work that yields after each short step, so that whoever runs it may pause there. */
export type Steps<Result> = Generator<void, Result>

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Lets the event loop serve others every 10 ms. Work that is shorter than that never pauses. */
export async function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (let pauseAt = performance.now() + SLICE_MS; ; ) {
    const step = steps.next()
    if (step.done) return step.value
    if (performance.now() < pauseAt) continue
    await nextTurn()
    pauseAt = performance.now() + SLICE_MS
  }
}
