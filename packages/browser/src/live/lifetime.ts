import { EventEmitter } from 'node:events'
import { type Clock, createQueue } from '@workbench/common'
import type { PrivateOptions } from '../types.ts'

/** An open login keeps its account's recipe from running, so no window stays open for good. */
const LONGEST_MS = 60 * 60_000

interface Options extends Pick<PrivateOptions, 'beforeExtend'> {
  lifeMs: number
  now: Clock
  onExpiry(): void
}

/** The time that a private window has left. */
export interface Lifetime {
  events: EventEmitter<{ change: [] }>
  expiresAt(): number
  leftMs(): number
  canExtend(): boolean
  /** Starts its life again from now, up to an hour after it opened. */
  extend(): Promise<void>
  stop(): void
}

export function startLifetime({ lifeMs, now, beforeExtend, onExpiry }: Options): Lifetime {
  const events = new EventEmitter<{ change: [] }>().setMaxListeners(0)
  const inTurn = createQueue()
  let expiresAt = now() + lifeMs
  const latest = Math.max(expiresAt, now() + LONGEST_MS)
  let timer = setTimeout(expire, lifeMs).unref()
  let isOver = false

  const leftMs = () => Math.max(0, expiresAt - now())
  const canExtend = () => !isOver && expiresAt < latest

  function stop() {
    isOver = true
    clearTimeout(timer)
  }

  function expire() {
    stop()
    onExpiry()
  }

  async function extend() {
    if (!canExtend()) return
    const next = Math.min(now() + lifeMs, latest)
    await beforeExtend?.(next)
    if (isOver) return
    expiresAt = next
    clearTimeout(timer)
    timer = setTimeout(expire, leftMs()).unref()
    events.emit('change')
  }

  return {
    events,
    expiresAt: () => expiresAt,
    leftMs,
    canExtend,
    extend: () => inTurn(extend),
    stop,
  }
}
