import type { GuardedBrowser } from '@workbench/cdp-guard'
import { CodedError, isCodedError, within } from '@workbench/common'
import { ignore } from './ignore.ts'

const MAX_BROWSERS = 8
const CRASH_REPORT_MS = 3000

/** Whoever a browser is for. */
export interface Owner {
  /** Saves and closes what it has open. The browser closes after it. */
  windDown(): Promise<void>
  /** A watched browser does not time out, though it may have to make room. */
  isWatched(): boolean
}

interface Held<T> {
  value: T
  release(): void
}

interface Slot {
  starting: Promise<GuardedBrowser>
  holds: number
  idle?: NodeJS.Timeout
}

/** A crash is reported a moment after the calls that it breaks. */
const hasCrashed = (browser: GuardedBrowser) =>
  within(CRASH_REPORT_MS, browser.closed).then(
    () => true,
    () => false,
  )

export type Pool = ReturnType<typeof createPool>

/** One process for each owner, started on demand. One that nobody holds is idle. */
export function createPool(options: { launch(): Promise<GuardedBrowser>; idleMs: number }) {
  /** In order of last use. */
  const slots = new Map<Owner, Slot>()
  const closing = new Map<Owner, Promise<void>>()
  let stopped = false

  function forget(owner: Owner, slot: Slot) {
    clearTimeout(slot.idle)
    if (slots.get(owner) === slot) slots.delete(owner)
  }

  async function close(owner: Owner): Promise<void> {
    const slot = slots.get(owner)
    if (!slot) return closing.get(owner)
    forget(owner, slot)
    const done: Promise<void> = slot.starting
      .then((browser) => owner.windDown().finally(browser.close))
      .catch(ignore)
      .finally(() => closing.get(owner) === done && closing.delete(owner))
    closing.set(owner, done)
    return done
  }

  function touch(owner: Owner) {
    const slot = slots.get(owner)
    if (!slot) return
    forget(owner, slot)
    slots.set(owner, slot)
    const onIdle = () => (slot.holds > 0 || owner.isWatched() ? touch(owner) : void close(owner))
    slot.idle = setTimeout(onIdle, options.idleMs)
  }

  function makeRoom() {
    if (slots.size < MAX_BROWSERS) return
    const idle = [...slots].filter(([, slot]) => slot.holds === 0).map(([owner]) => owner)
    const longestIdle = idle.find((owner) => !owner.isWatched()) ?? idle[0]
    if (longestIdle) return void close(longestIdle)
    throw new CodedError(
      'TAB_LIMIT',
      `This server is at its limit of ${MAX_BROWSERS} browsers, and all are in use. Try again shortly.`,
    )
  }

  function start(owner: Owner): Slot {
    makeRoom()
    // The owner's last browser may still be saving the profile that this one starts from.
    const crowded = slots.size + closing.size >= MAX_BROWSERS
    const before = crowded ? [...closing.values()] : [closing.get(owner)]
    const slot = { starting: Promise.all(before).then(options.launch), holds: 0 }
    slots.set(owner, slot)
    const onGone = () => forget(owner, slot)
    slot.starting.then((browser) => browser.closed.then(onGone, onGone), onGone)
    return slot
  }

  /** Opens something in the owner's browser, which is not idle until `release` is called. */
  async function hold<T>(
    owner: Owner,
    open: (browser: GuardedBrowser) => Promise<T>,
    mayRetry = true,
  ): Promise<Held<T>> {
    if (stopped) throw new CodedError('BROWSER_UNAVAILABLE', 'The server is stopping. Try again.')
    const slot = slots.get(owner) ?? start(owner)
    slot.holds++
    touch(owner)
    function release() {
      slot.holds--
      touch(owner)
    }
    const browser = await slot.starting
    try {
      return { value: await open(browser), release }
    } catch (error) {
      release()
      if (mayRetry && !isCodedError(error) && (await hasCrashed(browser))) {
        return hold(owner, open, false)
      }
      throw error
    }
  }

  return {
    touch,
    hold,
    close,
    has: (owner: Owner) => slots.has(owner) || closing.has(owner),

    async closeIfIdle(owner: Owner) {
      if (slots.get(owner)?.holds === 0) await close(owner)
    },

    async stop() {
      stopped = true
      await Promise.all([...slots.keys(), ...closing.keys()].map(close))
    },
  }
}
