import type { IncomingMessage, ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { messageOf } from '@workbench/common'
import {
  type CallEntry,
  type Caller,
  outcomeOfStatus,
  type PendingCall,
  whenClientLeaves,
} from '@workbench/core'
import type { EgressInit } from '@workbench/egress'
import type { Effect } from '@workbench/plugin-sdk'
import type { ProxyOptions } from '../options.ts'

/** Node's own objects, since the path must be checked before a URL parser has resolved its dots. */
export interface Exchange {
  incoming: IncomingMessage
  outgoing: ServerResponse
}

/** Answers one request. It rejects only if it has sent nothing. */
export type Door = (exchange: Exchange) => Promise<void>

/** A body up to this size is kept, so that it can be sent again after a refresh or a reconnect. */
const BUFFERED_BYTES = 1024 * 1024

/** Runs a transfer as a call. The transfer's last step is to answer on `outgoing`. */
export async function runTransfer(
  { runCall, log }: ProxyOptions,
  caller: Caller,
  { door, entry, outgoing }: { door: 'curl' | 'git'; entry: CallEntry; outgoing: ServerResponse },
  transfer: (pending: PendingCall) => Promise<void>,
): Promise<void> {
  const outcomeOf = () => outcomeOfStatus(outgoing.statusCode)
  try {
    await runCall(caller, { door, entries: [entry], outcomeOf }, (pending) => {
      whenClientLeaves(outgoing, pending.stop)
      return transfer(pending)
    })
  } catch (error) {
    if (!outgoing.headersSent && !outgoing.destroyed) throw error
    // Closing early is the only way left to tell the agent that the reply is incomplete.
    outgoing.destroy()
    log.debug({ userId: caller.userId, reason: messageOf(error) }, 'A transfer was cut off')
  }
}

/** The reply's status tells the agent that its write was made, so the write is recorded before that is sent. */
export async function recordWrite(pending: PendingCall, effect: Effect, status: number) {
  if (effect !== 'read') await pending.answered(outcomeOfStatus(status))
  pending.signal.throwIfAborted()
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
  if (length <= BUFFERED_BYTES) return buffer(incoming)
  return readLeavingOpen(incoming)
}

/** Closing a request's iterator destroys its socket. A provider may answer before it has read the whole body, so this one cannot be closed. */
function readLeavingOpen(incoming: IncomingMessage): AsyncIterable<Uint8Array> {
  const chunks = incoming.iterator()
  return { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) }
}
