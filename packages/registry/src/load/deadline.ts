import { createContext, Script } from 'node:vm'
import { codeOf } from '@workbench/common'

/** The time that one plugin's code has to load, whether it waits or spins. */
export interface Deadline {
  /** Rejects once the time is up, for code that waits. */
  race<Result>(work: Promise<Result>): Promise<Result>
  /** Runs synchronous code, and interrupts it once the time is up. */
  interrupt<Result>(step: () => Result): Result
  /** Throws once the time is up, for loops that run where `interrupt` cannot reach. */
  check(): void
  /** Runs work of ours, such as compiling, off the plugin's clock. */
  exempt<Result>(work: () => Result): Result
  /** The plugin has loaded; from here on its code takes as long as it likes. */
  lift(): void
}

let runner: { script: Script; context: { step?: () => unknown } } | undefined

export function createDeadline(timeoutMs: number): Deadline {
  let endsAt = performance.now() + timeoutMs
  let lifted = false
  const remaining = () => Math.ceil(endsAt - performance.now())
  const expired = () =>
    new Error(
      `It did not finish loading within ${timeoutMs} ms. Move slow or endless work into a handler.`,
    )

  return {
    race(work) {
      return new Promise((resolve, reject) => {
        let timer: NodeJS.Timeout | undefined
        const watch = () => {
          if (remaining() > 0) timer = setTimeout(watch, remaining())
          else reject(expired())
        }
        watch()
        work.then(resolve, reject).finally(() => clearTimeout(timer))
      })
    },
    interrupt(step) {
      if (lifted) return step()
      const timeout = remaining()
      if (timeout <= 0) throw expired()
      // A script's timeout also stops the functions that it calls, whichever context made them.
      runner ??= { script: new Script('step()'), context: createContext() }
      runner.context.step = step
      try {
        return runner.script.runInContext(runner.context, { timeout, displayErrors: false })
      } catch (error) {
        throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? expired() : error
      }
    },
    check() {
      if (!lifted && remaining() <= 0) throw expired()
    },
    exempt(work) {
      const start = performance.now()
      try {
        return work()
      } finally {
        endsAt += performance.now() - start
      }
    },
    lift() {
      lifted = true
    },
  }
}
