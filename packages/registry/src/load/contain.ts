import { AsyncLocalStorage } from 'node:async_hooks'
import { setImmediate } from 'node:timers/promises'
import { createQueue } from '@workbench/common'

const FATAL_EVENTS: unknown[] = ['uncaughtException', 'unhandledRejection']

const inTurn = createQueue()

/**
 * Runs plugin code so that what would end the process rejects instead: `process.exit`, an uncaught
 * error, a rejection that nothing handles. Code elsewhere in the process is not affected. Runs go
 * one at a time, because each borrows `process.exit` and `process.emit`.
 */
export function contain<Result>(run: () => Promise<Result>): Promise<Result> {
  return inTurn(() => containNow(run))
}

async function containNow<Result>(run: () => Promise<Result>): Promise<Result> {
  const inPlugin = new AsyncLocalStorage<true>()
  const { exit, emit } = process
  let fail: (error: unknown) => void
  const failed = new Promise<never>((_, reject) => {
    fail = reject
  })

  process.exit = (code) => {
    if (!inPlugin.getStore()) return exit.call(process, code)
    const error = new Error(`It called process.exit(${code ?? ''}) while loading.`)
    fail(error)
    throw error
  }
  process.emit = (...args: unknown[]) => {
    const [event, error] = args
    if (!FATAL_EVENTS.includes(event) || !inPlugin.getStore()) {
      return Reflect.apply(emit, process, args)
    }
    fail(error)
    return true
  }

  try {
    const result = await Promise.race([failed, inPlugin.run(true, run)])
    // Node reports an unhandled rejection only once the current turn ends.
    return await Promise.race([failed, setImmediate(result)])
  } finally {
    await setImmediate()
    Object.assign(process, { exit, emit })
    // While enabled, it slows every promise in the process.
    inPlugin.disable()
  }
}
