import { codeOf } from '@workbench/common'
import type { Caller } from '../caller.ts'

/** The way by which a call came in. */
export type Door = 'mcp' | 'rest' | 'portal' | 'relay' | 'curl' | 'git'

/** What is kept of a call: never its arguments or result. */
export interface CallRecord {
  door: Door
  /** Absent when no such tool exists. */
  integration?: string
  tool: string
  account?: string
  /** `ok`, or an error's code. */
  outcome: string
  durationMs: number
}

/** Told of each call as it ends. It must neither wait nor throw. */
export type RecordCall = (caller: Caller, call: CallRecord) => void

/** Runs `work` and records how it went. It gives its own outcome, or fails with a coded error. */
export async function recorded(
  recordCall: RecordCall,
  caller: Caller,
  call: Omit<CallRecord, 'outcome' | 'durationMs'>,
  work: () => Promise<string>,
): Promise<void> {
  const start = performance.now()
  let outcome = 'TOOL_FAILED'
  try {
    outcome = await work()
  } catch (error) {
    outcome = codeOf(error) ?? outcome
    throw error
  } finally {
    recordCall(caller, { ...call, outcome, durationMs: performance.now() - start })
  }
}

/** The outcome of a relayed exchange, whose body is not read. */
export function outcomeOfStatus(status: number): string {
  if (status === 429) return 'RATE_LIMITED'
  return status < 400 ? 'ok' : 'UPSTREAM_ERROR'
}
