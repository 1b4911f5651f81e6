import { once } from 'node:events'
import { createContext, Script } from 'node:vm'
import { type ResourceLimits, Worker } from 'node:worker_threads'

/** A call of the function `name` that the JavaScript module at `url` exports. */
export interface ThreadJob {
  url: string
  name: string
  args: unknown[]
  /** The function is stopped after this long. Importing its module does not count. An async one gets 10 s more for both. */
  timeoutMs: number
}

export interface ThreadFailure {
  /** Whether the module was imported, so that the error is its function's. */
  isLoaded: boolean
  name: string
  message: string
  code?: string
  details?: Record<string, unknown>
}

export interface ThreadPoolOptions {
  resourceLimits: ResourceLimits
  /** How many idle threads are kept for the next job, each for a minute. */
  maxIdle: number
}

export interface ThreadPool {
  /**
   * Runs a job in an idle thread or a new one, so the caller must limit how many run at once.
   * It rejects only if the thread dies, as with `ERR_WORKER_OUT_OF_MEMORY`.
   */
  run(job: ThreadJob): Promise<{ value: unknown } | ThreadFailure>
  /** Gives no new job to the present threads. Node imports a module once, so they hold old code. */
  retire(): void
}

const IDLE_MS = 60_000
const IMPORT_MS = 10_000
const TIMED_OUT = 'ERR_SCRIPT_EXECUTION_TIMEOUT'

// An error's own fields do not cross threads, so they are sent as an object.
const THREAD_SCRIPT = `
const { createContext, runInContext } = require('node:vm')
const { parentPort } = require('node:worker_threads')
const context = createContext()
parentPort.on('message', async ({ url, name, args, timeoutMs }) => {
  let module
  try {
    module = await import(url)
    context.work = () => module[name](...args)
    parentPort.postMessage({ value: await runInContext('work()', context, { timeout: timeoutMs }) })
  } catch ({ name, message, code, details }) {
    parentPort.postMessage({ isLoaded: Boolean(module), name, message, code, details })
  }
  context.work = undefined
})`

/** Worker threads for synchronous work that would hold up the event loop. */
export function createThreadPool({ resourceLimits, maxIdle }: ThreadPoolOptions): ThreadPool {
  const reusable = new Set<Worker>()
  const idle = new Map<Worker, NodeJS.Timeout>()

  function start(): Worker {
    const thread = new Worker(THREAD_SCRIPT, { eval: true, execArgv: [], resourceLimits })
    reusable.add(thread)
    // A thread that exits sends no message, so its job would wait for good.
    thread.on('exit', () => thread.emit('error', new Error('The function ended its thread.')))
    return thread.on('error', () => end(thread))
  }

  function leaveIdle(thread: Worker): void {
    clearTimeout(idle.get(thread))
    idle.delete(thread)
  }

  function end(thread: Worker): void {
    leaveIdle(thread)
    reusable.delete(thread)
    void thread.terminate()
  }

  return {
    async run(job) {
      const [thread = start()] = idle.keys()
      leaveIdle(thread)
      thread.ref()
      // The thread's own limit ends when the function returns, which an async one does at once.
      const overdue = {
        isLoaded: true,
        name: 'Error',
        message: 'It took too long.',
        code: TIMED_OUT,
      }
      const backstop = setTimeout(() => thread.emit('message', overdue), job.timeoutMs + IMPORT_MS)
      try {
        thread.postMessage(job)
        const [outcome] = await once(thread, 'message')
        // A function that was stopped halfway may have left its module in any state.
        const wasStopped = outcome.code === TIMED_OUT || outcome.name === 'RangeError'
        if (wasStopped || !reusable.has(thread) || idle.size >= maxIdle) {
          end(thread)
        } else {
          thread.unref()
          idle.set(thread, setTimeout(end, IDLE_MS, thread).unref())
        }
        return outcome
      } catch (error) {
        end(thread)
        throw error
      } finally {
        clearTimeout(backstop)
      }
    },

    retire() {
      reusable.clear()
      for (const thread of idle.keys()) end(thread)
    },
  }
}

let timed: { context: Record<string, unknown>; script: Script } | undefined

/**
 * Runs synchronous work on this thread, and stops it after `timeoutMs`, even inside a regular
 * expression. It then throws an error with the code `ERR_SCRIPT_EXECUTION_TIMEOUT`.
 */
export function withTimeLimit<T>(timeoutMs: number, work: () => T): T {
  timed ??= { context: createContext(), script: new Script('work()') }
  timed.context.work = work
  try {
    return timed.script.runInContext(timed.context, { timeout: timeoutMs })
  } finally {
    timed.context.work = undefined
  }
}
