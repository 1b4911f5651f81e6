import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { CodedError, codeOf, isCodedError, messageOf } from '@workbench/common'
import { type Caller, type CallRecord, outcomeOfStatus, toFailure, withLink } from '@workbench/core'
import type { EgressInit } from '@workbench/egress'
import type { ProxyOptions } from '../options.ts'

export interface Exchange {
  incoming: IncomingMessage
  outgoing: ServerResponse
}

/** Answers one request. It rejects only if it has sent nothing. */
export type Door = (exchange: Exchange) => Promise<void>

/** A body up to this size is kept, so that it can be sent again after a refresh or a reconnect. */
const KEPT_BYTES = 1024 * 1024
// With the half second for which a caller may be cached, a revocation takes under a second.
const RECHECK_MS = 250

/** Throws if the agent, with the policy that it has now, may not make this transfer. */
type Gate = (caller: Caller) => void

interface Supervision {
  /** Aborts when the agent hangs up, or may no longer make the transfer. */
  signal: AbortSignal
  /** Runs the gate now, and again for as long as the transfer lasts. */
  admit(gate: Gate): void
  /** Call it with the provider's status, and wait for it, before any of the reply is sent. */
  answered(status: number): Promise<void>
}

type Transfer = (supervision: Supervision) => Promise<void>

/** Runs a transfer and records it. */
export async function supervise(
  options: ProxyOptions,
  caller: Caller,
  call: Omit<CallRecord, 'outcome' | 'durationMs'>,
  outgoing: ServerResponse,
  transfer: Transfer,
): Promise<void> {
  const start = performance.now()
  let isRecorded = false
  async function record(outcome: string) {
    if (isRecorded) return
    isRecorded = true
    await options.recordCall(caller, { ...call, outcome, durationMs: performance.now() - start })
  }
  // The status tells the agent that its write was made. A read is over only when its body is.
  async function answered(status: number) {
    if (call.effect !== 'read') await record(outcomeOfStatus(status))
  }

  try {
    await record(
      await watch(options, caller, outgoing, (watched) => transfer({ ...watched, answered })),
    )
  } catch (error) {
    await record(codeOf(error) ?? 'TOOL_FAILED')
    const { connectLinks } = options
    if (codeOf(error) !== 'NOT_CONNECTED' || !connectLinks || !call.integration) throw error
    const linked = await withLink(
      toFailure(error),
      connectLinks,
      caller,
      call.integration,
      call.account,
    )
    const { error: code, message, ...details } = linked
    throw new CodedError(code, message, { details })
  }
}

/** Gives the outcome to record. */
async function watch(
  { callerOf, inFlight, log }: ProxyOptions,
  caller: Caller,
  outgoing: ServerResponse,
  transfer: (watched: Omit<Supervision, 'answered'>) => Promise<void>,
): Promise<string> {
  const { userId, agent } = caller
  if (outgoing.destroyed) return 'CANCELLED'
  const controller = new AbortController()
  outgoing.once('close', () => controller.abort(new CodedError('CANCELLED', 'The caller hung up.')))

  let isOver = false
  let gate: Gate | undefined
  function admit(given: Gate) {
    gate = given
    gate(caller)
  }
  async function recheck() {
    // A database that restarts must not cost a long transfer.
    const current = await callerOf(agent.id, userId).catch(() => caller)
    try {
      if (!current) throw new CodedError('NOT_ALLOWED', "The agent's key or sign-in has ended.")
      gate?.(current)
      if (!isOver) timer.refresh()
    } catch (refusal) {
      controller.abort(refusal)
    }
  }
  const timer = setTimeout(recheck, RECHECK_MS)

  try {
    await inFlight(userId, () => transfer({ signal: controller.signal, admit }))
    return outcomeOfStatus(outgoing.statusCode)
  } catch (error) {
    if (!outgoing.headersSent && !outgoing.destroyed) throw error
    // Closing early is the only way left to tell the agent that the reply is incomplete.
    outgoing.destroy()
    log.debug({ userId, reason: messageOf(error) }, 'A transfer was cut off')
    return isCodedError(error) ? error.code : 'CANCELLED'
  } finally {
    isOver = true
    clearTimeout(timer)
  }
}

/** The agent's method and body, for a request whose reply is relayed as it comes. */
export async function relayInit(
  incoming: IncomingMessage,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<EgressInit> {
  return {
    method: incoming.method,
    // Secrets cannot be found in a compressed reply.
    headers: { ...headers, 'accept-encoding': 'identity' },
    // Node takes an async iterable, which the DOM's types, as the portal sees them, do not know.
    body: (await bodyOf(incoming)) as RequestInit['body'],
    redirect: 'manual',
    raw: true,
    signal,
  }
}

async function bodyOf(incoming: IncomingMessage) {
  const isChunked = incoming.headers['transfer-encoding'] !== undefined
  const length = isChunked ? Infinity : Number(incoming.headers['content-length'] ?? 0)
  if (length === 0) return undefined
  if (length <= KEPT_BYTES) return buffer(incoming)
  return readLeavingOpen(incoming)
}

/** An iterator that cannot be closed: if the provider stops reading, the reply needs that socket. */
function readLeavingOpen(incoming: IncomingMessage): AsyncIterable<Uint8Array> {
  const chunks = incoming.iterator()
  return { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) }
}
