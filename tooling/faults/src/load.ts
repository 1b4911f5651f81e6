import { setTimeout as sleep } from 'node:timers/promises'

const PAUSE_MS = 1000

/** Loops that each wait for their last round, so that a slow server gets less load and not more. */
export function createLoad() {
  const loops: Promise<void>[] = []
  let isStopped = false

  async function loop(round: () => Promise<unknown>) {
    while (!isStopped) {
      // A fault may break any round off. The checks judge by the records.
      await round().catch(() => {})
      await sleep(PAUSE_MS)
    }
  }

  return {
    add: (round: () => Promise<unknown>) => void loops.push(loop(round)),
    async stop() {
      isStopped = true
      await Promise.all(loops)
    },
  }
}

/** Whether `round` succeeds before the time is up. */
export async function succeedsWithin(ms: number, round: () => Promise<boolean>) {
  const deadline = Date.now() + ms
  while (Date.now() < deadline) {
    const timeUp = sleep(deadline - Date.now(), false)
    if (await Promise.race([round().catch(() => false), timeUp])) return true
    await sleep(PAUSE_MS / 4)
  }
  return false
}
