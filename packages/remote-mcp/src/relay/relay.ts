import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import {
  CodedError,
  codeOf,
  createMask,
  isCodedError,
  isRecord,
  type Records,
} from '@workbench/common'
import { type Authorize, type Caller, outcomeOfStatus } from '@workbench/core'
import { toNodeReply } from '@workbench/egress'
import { secretsOf } from '../secrets.ts'
import { send } from '../send.ts'
import type { Upstreams } from '../upstream.ts'
import { createGate, type EffectOf } from './gate.ts'
import { requestHeaders, responseHeaders } from './headers.ts'
import type { JsonBody } from './messages.ts'
import { type OpenRequestOptions, watchOpenRequests } from './open-requests.ts'
import { pipeReply } from './pipe.ts'
import { type CallRecords, type RecordOptions, recordCalls } from './record.ts'
import { refuse, withLink } from './refusal.ts'
import { createReplyFilter } from './reply-filter.ts'
import { createSessionIds } from './session-ids.ts'

const SESSION = 'mcp-session-id'

export interface RelayOptions extends OpenRequestOptions, RecordOptions {
  upstreams: Upstreams
  /** Holds the key that ties session ids to users. Every replica must share it. */
  keys: Records<string>
  effectOf: EffectOf
  authorize: Authorize
  /** Makes the link at which the user signs in to a server. */
  createLink(caller: Caller, server: string): Promise<{ url: string }>
}

export interface RelayRequest {
  caller: Caller
  server: string
  method: string
  headers: IncomingHttpHeaders
  body?: JsonBody
}

/** Answers on `outgoing`. It rejects, with nothing written, only for a failure with no code. */
export type Relay = (request: RelayRequest, outgoing: ServerResponse) => Promise<void>

export function createRelay(options: RelayOptions): Relay {
  const { upstreams, createLink } = options
  const gate = createGate(options.effectOf, options.authorize)
  const sessionIds = createSessionIds(options.keys)
  const openRequests = watchOpenRequests(options)

  async function forward(
    request: RelayRequest,
    outgoing: ServerResponse,
    signal: AbortSignal,
    records: CallRecords,
  ) {
    const { caller, server, method } = request
    const upstream = await upstreams.get(caller.userId, server)
    if (!upstream) throw serverNotFound(server)
    const { shows, attempt } = await gate(upstream, request)
    records.follow(attempt)

    const sent = requestHeaders(request.headers)
    if (sent[SESSION]) {
      sent[SESSION] = await sessionIds.unwrap(caller.userId, upstream, sent[SESSION])
    }
    const tokens: string[] = []
    const onToken = (token: string) => tokens.push(token)
    const outbound = { method, headers: sent, body: request.body?.bytes, signal, onToken }
    await records.sending(upstream)
    const reply = toNodeReply(await send(upstream, { ...outbound, raw: true }))
    if ((reply.headers['content-encoding'] ?? 'identity') !== 'identity') throw compressed(server)

    const secrets = secretsOf(upstream, tokens)
    const headers = responseHeaders(reply.headers, createMask(secrets).text)
    if (headers[SESSION]) {
      headers[SESSION] = await sessionIds.wrap(caller.userId, upstream, headers[SESSION])
    }
    signal.throwIfAborted()
    const isEventStream = /^text\/event-stream/i.test(headers['content-type'] ?? '')
    reply.headers = { ...headers, 'content-length': reply.headers['content-length'] }
    const outcome = outcomeOfStatus(reply.status)
    // By either status, as for a session that has ended, the server says that it ran nothing.
    if (reply.status === 400 || reply.status === 404) attempt?.preparing()
    if (outcome !== 'ok') await records.end(outcome)
    const filter = createReplyFilter({
      isEventStream,
      secrets,
      shows,
      wantsAnswers: records.isWaiting,
    })
    const watcher = { answered: records.answered, end: () => records.end(outcome) }
    await pipeReply(reply, filter, outgoing, watcher)
  }

  return async (request, outgoing) => {
    const { caller, server, method, body } = request
    if (outgoing.destroyed) return
    const controller = new AbortController()
    const subscribes = isRecord(body?.value) && body.value.method === 'subscriptions/listen'
    const open = { caller, server, controller, listens: method === 'GET' || subscribes }
    openRequests.add(open)
    outgoing.on('close', () => outgoing.writableFinished || controller.abort())

    const records = recordCalls(options, request)
    try {
      await forward(request, outgoing, controller.signal, records)
    } catch (error) {
      const outcome = controller.signal.aborted ? 'CANCELLED' : (codeOf(error) ?? 'TOOL_FAILED')
      if (!controller.signal.aborted) await records.failed(error)
      controller.abort()
      await records.end(outcome)
      // A cut connection is the only way left to say that the reply is not whole.
      if (outgoing.headersSent || outgoing.destroyed) return void outgoing.destroy()
      if (!isCodedError(error)) throw error
      refuse(outgoing, body?.value, await withLink(error, () => createLink(caller, server)))
    } finally {
      openRequests.delete(open)
      // A call that is still open here lost its agent before the answer came.
      await records.end('CANCELLED')
    }
  }
}

const serverNotFound = (name: string) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `There is no remote server named ${JSON.stringify(name.slice(0, 100))}. Add it in the portal.`,
  )

const compressed = (name: string) =>
  new CodedError(
    'UPSTREAM_ERROR',
    `${name} compressed its reply though asked not to, so it cannot be checked for credentials. Call its tools with execute_tools.`,
  )
