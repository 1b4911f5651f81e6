import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { CodedError, isRecord, type Records } from '@workbench/common'
import {
  type Caller,
  type Definitions,
  outcomeOfStatus,
  type PendingCall,
  type RunCall,
  whenClientLeaves,
} from '@workbench/core'
import { type EgressInit, toNodeReply } from '@workbench/egress'
import { reviewBody, type ToolChanges } from '@workbench/mcp-client'
import { decoded } from '../decode.ts'
import { isServer } from '../servers/server.ts'
import { serverNotFound } from '../servers/servers.ts'
import type { Answer } from './answers.ts'
import { entryOf, type GateOptions, isReviewed, toolViewOf, usesOf } from './gate.ts'
import { requestHeaders, responseHeaders } from './headers.ts'
import { callsIn, type JsonBody, type RelayedCall } from './messages.ts'
import { type Held, pipeReply } from './pipe.ts'
import { refuse } from './refusal.ts'
import { createReplyFilter } from './reply-filter.ts'
import { createSessionIds } from './session-ids.ts'

const SESSION = 'mcp-session-id'

export interface RelayOptions extends GateOptions {
  definitions: Pick<Definitions, 'get'>
  toolChanges: Pick<ToolChanges, 'of'>
  runCall: RunCall
  /** Holds the key that ties session ids to users. Every replica must share it. */
  keys: Records<string>
  /** Ends the streams that only listen. Calls in progress are left to finish. */
  stopping: AbortSignal
}

export interface RelayRequest {
  caller: Caller
  server: string
  /** The default account when absent. */
  account?: string
  method: string
  headers: IncomingHttpHeaders
  body?: JsonBody
}

/**
 * Answers on `outgoing`, even if the call fails. It rejects only when workbench cannot take the
 * request now, for the HTTP status that every door gives then.
 */
export type Relay = (request: RelayRequest, outgoing: ServerResponse) => Promise<void>

export function createRelay(options: RelayOptions): Relay {
  const { definitions, toolChanges, runCall, stopping } = options
  const sessionIds = createSessionIds(options.keys)

  async function forward(
    pending: PendingCall,
    request: RelayRequest,
    calls: RelayedCall[],
    outgoing: ServerResponse,
  ) {
    const { caller, server, account, method, body } = request
    const definition = await definitions.get(caller.userId, server)
    if (!definition || !isServer(definition)) throw serverNotFound(server)
    const uses = await usesOf(options, definition, request, calls)
    const review = isReviewed(request) ? await toolChanges.of(definition) : undefined
    const shows = review && toolViewOf(server, review.effects, request)
    const call = await pending.authorize({ definition, account, uses })
    const credential = await call.credential()
    call.attempt?.preparing()
    const owner = { userId: caller.userId, server: definition, account: credential.account }
    const sent = requestHeaders(request.headers)
    if (sent[SESSION]) sent[SESSION] = await sessionIds.unwrap(owner, sent[SESSION])

    // The agent and the server agree between them how long a call or a stream may take.
    return call.offTheClock(async () => {
      const init: EgressInit = { method, headers: sent, body: body?.bytes, raw: true }
      call.attempt?.sending()
      const reply = decoded(server, toNodeReply(await credential.http(definition.spec.url, init)))
      try {
        const { isWaiting, answered } = followAnswers(pending, calls, Array.isArray(body?.value))
        const isEventStream = /^text\/event-stream/i.test(String(reply.headers['content-type']))
        const secrets = pending.secrets()
        const filter = createReplyFilter({ isEventStream, secrets, shows, wantsAnswers: isWaiting })
        if (review) {
          const agent = { userId: caller.userId, account: owner.account, agentId: caller.agent.id }
          reply.body = await reviewBody(review, agent, { body: reply.body, isEventStream, secrets })
          reply.headers['content-length'] = undefined
        }
        const headers = responseHeaders(reply.headers, filter.maskHeader)
        if (headers[SESSION]) headers[SESSION] = await sessionIds.wrap(owner, headers[SESSION])
        reply.headers = { 'content-length': reply.headers['content-length'], ...headers }
        const outcome = outcomeOfStatus(reply.status)
        // By either status, as for a session that has ended, the server says that it ran nothing.
        if (reply.status === 400 || reply.status === 404) call.attempt?.preparing()
        if (outcome !== 'ok') await pending.answered(outcome)
        call.signal.throwIfAborted()

        await pipeReply(reply, filter, outgoing, { answered, end: () => pending.answered(outcome) })
      } catch (error) {
        reply.body.destroy()
        throw error
      }
    })
  }

  return async (request, outgoing) => {
    const { caller, server, account, method, body } = request
    if (outgoing.destroyed) return
    let admitted: PendingCall | undefined
    const stop = () =>
      admitted?.stop(new CodedError('NOT_READY', 'workbench is stopping. Reconnect.'))
    const listens =
      method === 'GET' || (isRecord(body?.value) && body.value.method === 'subscriptions/listen')
    if (listens) stopping.addEventListener('abort', stop)

    const calls = callsIn(body)
    const entries = calls.map((call) => entryOf(server, account, call))
    try {
      await runCall(caller, { door: 'relay', entries }, (pending) => {
        admitted = pending
        whenClientLeaves(outgoing, pending.stop)
        if (listens && stopping.aborted) stop()
        return forward(pending, request, calls, outgoing)
      })
    } catch (thrown) {
      const error = thrown as CodedError
      // A cut connection is the only way left to say that the reply is not whole.
      if (outgoing.headersSent || outgoing.destroyed) outgoing.destroy()
      else if (!admitted || error.code.startsWith('STORE_')) throw error
      else refuse(outgoing, body?.value, error)
    } finally {
      if (listens) stopping.removeEventListener('abort', stop)
    }
  }
}

/** Records each call as its answer passes, before the agent has it. */
function followAnswers(pending: PendingCall, calls: RelayedCall[], isBatch: boolean) {
  const indexOf = new Map(calls.map(({ id }, index) => [id, index]))
  const open = new Set(calls.keys())
  return {
    isWaiting: () => open.size > 0,
    answered(answers: Answer[]): Held {
      const waits: Promise<unknown>[] = []
      for (const { id, failed } of answers) {
        // A lone request needs no id to find its answer, and a server may have rounded or respelt it.
        const index = isBatch ? indexOf.get(id) : 0
        if (index === undefined || !open.delete(index)) continue
        const wait = pending.answered(failed ? 'UPSTREAM_ERROR' : 'ok', index)
        if (wait) waits.push(wait)
      }
      return waits.length > 0 ? Promise.all(waits) : undefined
    },
  }
}
