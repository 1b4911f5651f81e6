import type { Attempt, Caller, RecordCall } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import { catalogName } from '../tools/remote-tool.ts'
import type { Upstream } from '../upstream.ts'
import type { Answer } from './answers.ts'
import type { EffectOf } from './gate.ts'
import { callsIn, type JsonBody } from './messages.ts'

export interface RecordOptions {
  recordCall: RecordCall
  /** Like `effectOf`, but it never waits for the server. */
  knownEffectOf: EffectOf
}

type OpenCall = ReturnType<typeof callsIn>[number] & { effect?: Effect }

/** A promise if the reply must wait for a record to be committed. */
export type Held = Promise<unknown> | undefined

export interface CallRecords {
  /** Tells this attempt, too, how the request ends. */
  follow(attempt: Attempt | undefined): void
  /** Call it just before the request goes out. */
  sending(upstream: Upstream): Promise<void>
  /** Whether any call is still unanswered. */
  isWaiting(): boolean
  /** Records the calls that these answer. */
  answered(answers: Answer[]): Held
  /** Call it before `end`, with what stopped the request. */
  failed(error: unknown): Held
  /** Records the calls that are still unanswered. */
  end(outcome: string): Held
}

/** Records each call of one relayed request, once, before the agent has its answer. */
export function recordCalls(
  { recordCall, knownEffectOf }: RecordOptions,
  { caller, server, body }: { caller: Caller; server: string; body?: JsonBody },
): CallRecords {
  const start = performance.now()
  const calls: OpenCall[] = callsIn(body)
  const open = new Set(calls)
  const byId = new Map(calls.map((call) => [call.id, call]))
  // A lone request needs no id to find its answer, and a server may have rounded or respelt it.
  const lone = Array.isArray(body?.value) ? undefined : calls[0]
  let attempt: Attempt | undefined

  function record(call: OpenCall | undefined, outcome: string) {
    if (!call || !open.delete(call)) return undefined
    const { method, tool, effect } = call
    const recorded = recordCall(caller, {
      door: 'relay',
      integration: server,
      tool: tool === undefined ? method : catalogName(server, tool),
      effect,
      outcome,
      durationMs: performance.now() - start,
    })
    return allOf([recorded ?? undefined, attempt?.end(outcome)])
  }

  const allOf = (waits: Held[]) => (waits.some(Boolean) ? Promise.all(waits) : undefined)

  return {
    follow(given) {
      attempt = given
      attempt?.preparing()
    },
    async sending(upstream) {
      for (const call of calls) {
        if (call.tool === undefined) continue
        call.effect = (await knownEffectOf(caller.userId, upstream, call.tool)) ?? 'destructive'
      }
      attempt?.sending()
    },
    isWaiting: () => open.size > 0,
    answered: (answers) =>
      allOf(
        answers.map(({ id, failed }) =>
          record(lone ?? byId.get(id), failed ? 'UPSTREAM_ERROR' : 'ok'),
        ),
      ),
    failed: (error) => attempt?.fail(error),
    end: (outcome) =>
      allOf([...[...open].map((call) => record(call, outcome)), attempt?.end(outcome)]),
  }
}
