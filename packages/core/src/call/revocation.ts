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

/** Stops the running calls whose agent has lost its access. One timer serves them all. */
export function watchRevocations(callerOf: CallerOf) {
  const running = new Set<RunningCall>()
  let isScheduled = false

  async function check(call: RunningCall, current: Promise<Caller | undefined>) {
    const caller = await current
    if (!running.has(call)) return
    if (!caller) return call.stop(revoked(accessEnded().message))
    try {
      call.recheck(caller)
    } catch (refusal) {
      call.stop(revoked(isCodedError(refusal) ? refusal.message : 'Its policy has changed.'))
    }
  }

  async function checkAll() {
    const lookups = new Map<string, Promise<Caller | undefined>>()
    await Promise.all(
      Array.from(running, (call) => {
        const { agent, userId } = call.caller
        const key = `${userId}/${agent.id}`
        const current = lookups.get(key) ?? lookUp(callerOf, call.caller)
        lookups.set(key, current)
        return check(call, current)
      }),
    )
    isScheduled = false
    if (running.size > 0) schedule()
  }

  function schedule() {
    if (!isScheduled) setTimeout(checkAll, CHECK_EVERY_MS).unref()
    isScheduled = true
  }

  return {
    add(call: RunningCall) {
      running.add(call)
      schedule()
    },
    delete: (call: RunningCall) => running.delete(call),
  }
}
