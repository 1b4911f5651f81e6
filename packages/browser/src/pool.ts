import type { GuardedBrowser } from '@workbench/cdp-guard'
import { CodedError, isCodedError, within } from '@workbench/common'
import { ignore } from './ignore.ts'

const MAX_BROWSERS = 8
const CRASH_REPORT_MS = 3000

/** Whoever a browser is for. */
export interface Owner {
  /** Saves and closes what it has open. The browser closes after it. */
  saveAndClose(): Promise<void>
  /** A browser with a live view open does not time out, but may be closed to make room for another. */
  isWatched(): boolean
}

interface Acquired<T> {
  value: T
  release(): void
}

interface Slot {
  starting: Promise<GuardedBrowser>
  /** How many have acquired it and not yet released it. */
  users: number
  idle?: NodeJS.Timeout
}

/** A crash is reported a moment after the calls that it breaks. */
const hasCrashed = (browser: GuardedBrowser) =>
  within(CRASH_REPORT_MS, browser.closed).then(
    () => true,
    () => false,
  )

/** One Chromium process for each owner, started on demand and closed once it has been idle. */
export interface Pool {
  /** Opens something in the owner's browser, which is not idle until `release` is called. */
  acquire<T>(owner: Owner, open: (browser: GuardedBrowser) => Promise<T>): Promise<Acquired<T>>
  /** Restarts its idle timer. */
  touch(owner: Owner): void
  /** True while it is still closing, too. */
  has(owner: Owner): boolean
  close(owner: Owner): Promise<void>
  closeIfIdle(owner: Owner): Promise<void>
  /** Closes every browser, and starts no more. */
  stop(): Promise<void>
}

export function createPool(options: { launch(): Promise<GuardedBrowser>; idleMs: number }): Pool {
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
      .then((browser) => owner.saveAndClose().finally(browser.close))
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
    const onIdle = () => (slot.users > 0 || owner.isWatched() ? touch(owner) : void close(owner))
    slot.idle = setTimeout(onIdle, options.idleMs)
  }

  function makeRoom() {
    if (slots.size < MAX_BROWSERS) return
    const idle = [...slots].filter(([, slot]) => slot.users === 0).map(([owner]) => owner)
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
    const slot = { starting: Promise.all(before).then(options.launch), users: 0 }
    slots.set(owner, slot)
    const onGone = () => forget(owner, slot)
    slot.starting.then((browser) => browser.closed.then(onGone, onGone), onGone)
    return slot
  }

  async function acquire<T>(
    owner: Owner,
    open: (browser: GuardedBrowser) => Promise<T>,
    mayRetry = true,
  ): Promise<Acquired<T>> {
    if (stopped) throw new CodedError('BROWSER_UNAVAILABLE', 'The server is stopping. Try again.')
    const slot = slots.get(owner) ?? start(owner)
    slot.users++
    touch(owner)
    function release() {
      slot.users--
      touch(owner)
    }
    const browser = await slot.starting
    try {
      return { value: await open(browser), release }
    } catch (error) {
      release()
      if (mayRetry && !isCodedError(error) && (await hasCrashed(browser))) {
        return acquire(owner, open, false)
      }
      throw error
    }
  }

  return {
    touch,
    acquire,
    close,
    has: (owner: Owner) => slots.has(owner) || closing.has(owner),

    async closeIfIdle(owner: Owner) {
      if (slots.get(owner)?.users === 0) await close(owner)
    },

    async stop() {
      stopped = true
      await Promise.all([...slots.keys(), ...closing.keys()].map(close))
    },
  }
}
