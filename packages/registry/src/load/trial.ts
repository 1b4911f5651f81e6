import { extname } from 'node:path'
import { Worker } from 'node:worker_threads'
import { messageOf, within } from '@workbench/common'
import { failed, type Loaded } from '../plugin.ts'
import { type Failure, tooSlow } from './importer.ts'
import type { Layout } from './read-plugin.ts'
import type { Passed, TrialMessage } from './trial-worker.ts'

/** A worker that is blocked in native code, as by `execSync`, ends only when that call returns. */
const TERMINATE_WAIT_MS = 1000

interface Attempt {
  result: Passed | Loaded
  /** The worker exited or met an uncaught error, which an earlier plugin's timer can cause. */
  crashed?: boolean
}

/**
 * Loads each plugin in a worker, where code that loops, exits or throws from a timer cannot harm
 * the process. Gives, for each, what the real load can reuse or else the reasons that it failed.
 *
 * Starting a worker and its compiler is slow, so plugins share one until a plugin fails. It has
 * ended when this returns, which frees any port or lock that a plugin's top-level code took.
 */
export async function tryPlugins(layouts: Layout[], timeoutMs: number) {
  const results = new Map<Layout, Passed | Loaded>()
  let worker: Worker | undefined

  async function stop(): Promise<void> {
    if (worker) await within(TERMINATE_WAIT_MS, worker.terminate()).catch(() => worker?.unref())
    worker = undefined
  }

  async function trial(layout: Layout): Promise<Passed | Loaded> {
    const isShared = worker !== undefined
    worker ??= startWorker()
    const { result, crashed } = await attempt(worker, layout, timeoutMs, isShared)
    if ('plugins' in result) await stop()
    return crashed && isShared ? trial(layout) : result
  }

  for (const layout of layouts) results.set(layout, await trial(layout))
  await stop()
  return results
}

function startWorker(): Worker {
  const extension = extname(import.meta.url)
  const entry = new URL(`./trial-worker${extension}`, import.meta.url)
  // Run from source, the entry is TypeScript, which Node 20 cannot load by itself.
  const throughJiti = `const { workerData: url } = require('node:worker_threads')
    require('node:module').createRequire(url)('jiti').createJiti(url).import(url)`
  const worker =
    extension === '.ts'
      ? new Worker(throughJiti, { eval: true, workerData: entry.href, execArgv: [] })
      : new Worker(entry, { execArgv: [] })
  // With no listener, an error between two attempts would be thrown in this thread.
  return worker.on('error', () => {})
}

function attempt(worker: Worker, layout: Layout, timeoutMs: number, isStarted: boolean) {
  return new Promise<Attempt>((resolve) => {
    let running: string | undefined
    // Before the plugin's first file has run, only an earlier plugin can be holding the worker.
    const clock = createClock(timeoutMs, () => fail({ message: tooSlow(timeoutMs) }, !running))

    function end(outcome: Attempt): void {
      clock.pause()
      worker.off('message', onMessage).off('error', onError).off('exit', onExit)
      resolve(outcome)
    }
    function fail({ file = running ?? layout.dir, message }: Failure, crashed = true): void {
      end({ result: failed(layout.name, file, message), crashed })
    }
    function onMessage(posted?: { pluginTrial?: TrialMessage } | null): void {
      const message = posted?.pluginTrial
      if (!message) return
      if (message.type === 'clock') clock[message.action]()
      else if (message.type === 'file') running = message.file ?? running
      else if (message.type === 'crashed') fail(message.failure)
      else if (message.type === 'done') end({ result: message.result })
    }
    const onError = (error: unknown) => fail({ message: messageOf(error) })
    const onExit = (code: number) =>
      fail({ message: `It called process.exit(${code}) while loading.` })

    worker.on('message', onMessage).on('error', onError).on('exit', onExit)
    worker.postMessage(layout)
    if (isStarted) clock.restart()
  })
}

/** Calls `expire` once it has run for `limitMs`, not counting pauses. It starts out paused. */
function createClock(limitMs: number, expire: () => void) {
  let leftMs = limitMs
  let running: { timer: NodeJS.Timeout; since: number } | undefined

  function pause(): void {
    if (!running) return
    clearTimeout(running.timer)
    leftMs -= performance.now() - running.since
    running = undefined
  }
  function resume(): void {
    running ??= { timer: setTimeout(expire, Math.max(leftMs, 1)), since: performance.now() }
  }
  function restart(): void {
    pause()
    leftMs = limitMs
    resume()
  }
  return { pause, resume, restart }
}
