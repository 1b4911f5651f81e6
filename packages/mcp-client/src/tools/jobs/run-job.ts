import { setImmediate as nextTurn } from 'node:timers/promises'
import {
  CodedError,
  codeOf,
  createKeyedQueue,
  createThreadPool,
  withTimeLimit,
} from '@workbench/common'
import pLimit from 'p-limit'

/** Longer input goes straight to a thread, since parsing JSON or compiling code cannot be stopped. */
const IN_PLACE = { maxLength: 32_000, timeoutMs: 20 }
/** After a job that took longer than this in place, the same person's next one lets others go first. */
const NOTICEABLE_MS = 0.3
const THREAD_TIMEOUT_MS = 20_000

const threads = createThreadPool({
  resourceLimits: { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 8 },
  maxIdle: 3,
})
const limit = pLimit(6)
// One job of each person runs in place at a time, and one in a thread.
const inPlaceTurns = createKeyedQueue()
const threadTurns = createKeyedQueue()

/** A module whose `run` takes and returns plain data, and may be stopped at any point. */
export interface Job<Input, Output> {
  moduleUrl: string
  /** `isTimed` if it is being tried in place, where it needs no time limit of its own. */
  run(input: Input, isTimed?: boolean): Output
  /** Whether it is sure to take only a moment. A time limit starts a thread, which costs more than such a job. */
  isQuick?(input: Input): boolean
}

/** Whether a job was stopped for taking too much time or memory. */
export const wasStopped = (error: unknown) =>
  ['ERR_SCRIPT_EXECUTION_TIMEOUT', 'ERR_WORKER_OUT_OF_MEMORY'].includes(codeOf(error) ?? '')

/**
 * Runs work on what a remote server sent, which could take any time, without holding up other
 * people. Short input is tried here for a moment, so most servers never need a thread.
 */
export async function runJob<Input, Output>(
  job: Job<Input, Output>,
  input: Input,
  { userId, length }: { userId: string; length: number },
): Promise<Output> {
  const work = () => job.run(input, true)
  const limited = () => (job.isQuick?.(input) ? work() : withTimeLimit(IN_PLACE.timeoutMs, work))
  const done = length <= IN_PLACE.maxLength && (await tryInPlace(userId, limited))
  if (done) return done.output
  // A thread of Node 20 cannot load TypeScript, which is what runs before the build.
  if (job.moduleUrl.endsWith('.ts')) return job.run(input)

  const call = { url: job.moduleUrl, name: 'run', args: [input], timeoutMs: THREAD_TIMEOUT_MS }
  const outcome = await threadTurns.run(userId, () => limit(threads.run, call))
  if ('value' in outcome) return outcome.value as Output
  const { message, code, details } = outcome
  if (details) throw new CodedError(code as CodedError['code'], message, { details })
  throw Object.assign(new Error(message), { code })
}

function tryInPlace<Output>(userId: string, work: () => Output) {
  return new Promise<{ output: Output } | undefined>((resolve, reject) => {
    void inPlaceTurns.run(userId, async () => {
      const start = performance.now()
      try {
        resolve({ output: work() })
      } catch (error) {
        if (wasStopped(error)) resolve(undefined)
        else reject(error)
      }
      if (performance.now() - start > NOTICEABLE_MS) await nextTurn()
    })
  })
}
