import { CodedError, isCodedError } from '@workbench/common'
import type { Caller } from '../caller.ts'

// A caller is cached for half a second, so a revocation ends its calls in under one.
const CHECK_EVERY_MS = 250

/** A key, grant or portal session as it stands now. Nothing once it, or its user, may no longer act. */
export type CallerOf = (agentId: string, userId: string) => Promise<Caller | undefined>

export interface RunningCall {
  caller: Caller
  /** Throws if the agent, with the policy that it has now, may not go on. */
  recheck(current: Caller): void
  stop(reason: CodedError): void
}

export const accessEnded = () =>
  new CodedError('NOT_ALLOWED', "This agent's access has ended. Ask its user.")

/** The caller as it stands now. A database that restarts must not cost a call or a long transfer. */
export const lookUp = (callerOf: CallerOf, caller: Caller) =>
  callerOf(caller.agent.id, caller.userId).catch(() => caller)

/** Whether a caller that was authenticated at that time must be looked up again. */
export const isOverdue = (checkedAt: number) => performance.now() - checkedAt > CHECK_EVERY_MS

const revoked = (cause: string) =>
  new CodedError(
    'NOT_ALLOWED',
    `The call was stopped while it ran, so a change may or may not have been made. ${cause}`,
  )

/** Watches a call, and gives the function that ends the watch. */
export type WatchCall = (call: RunningCall) => () => void

/** It is emptied when its call ends. */
interface Slot {
  call: RunningCall | undefined
}

/** Stops the running calls whose agent has lost its access. One timer serves them all. */
export function watchRevocations(callerOf: CallerOf): WatchCall {
  // A busy Set's discarded tables still point to their entries, so calls kept in one would outlive
  // the young generation, with all that they hold.
  let slots: Slot[] = []
  let isScheduled = false

  async function check(slot: Slot, current: Promise<Caller | undefined>) {
    const caller = await current
    const { call } = slot
    if (!call) return
    if (!caller) return call.stop(revoked(accessEnded().message))
    try {
      call.recheck(caller)
    } catch (refusal) {
      call.stop(revoked(isCodedError(refusal) ? refusal.message : 'Its policy has changed.'))
    }
  }

  async function checkAll() {
    slots = slots.filter(({ call }) => call)
    const lookups = new Map<string, Promise<Caller | undefined>>()
    const checks = slots.map((slot) => {
      const { caller } = slot.call as RunningCall
      const key = `${caller.userId}/${caller.agent.id}`
      const current = lookups.get(key) ?? lookUp(callerOf, caller)
      lookups.set(key, current)
      return check(slot, current)
    })
    await Promise.all(checks)
    isScheduled = false
    if (slots.length > 0) schedule()
  }

  function schedule() {
    if (!isScheduled) setTimeout(checkAll, CHECK_EVERY_MS).unref()
    isScheduled = true
  }

  return (call) => {
    const slot: Slot = { call }
    slots.push(slot)
    schedule()
    return () => {
      slot.call = undefined
    }
  }
}
