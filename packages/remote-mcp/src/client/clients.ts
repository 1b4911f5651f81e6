import { setTimeout as delay } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'
import { createMask, type Fetch, isRecord, tryParseJson } from '@workbench/common'
import type { Call } from '@workbench/core'
import { send } from '../send.ts'
import type { Upstream } from '../upstream.ts'
import { clientFailure } from './failure.ts'
import type { ClientInfo, Connection } from './sdk.ts'

const GOODBYE_MS = 1000
const TOKENS_KEPT = 8
/** Names the call behind a request, since the SDK hands its `fetch` nothing else of a call. It is not sent. */
const CALL_HEADER = 'x-workbench-call'
/** The longest that a timer takes. It is given to the SDK where the caller has its own deadline. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1

/** Loaded on first use, since the SDK's client would add to every start and to idle memory. */
export const loadSdk = () => import('./sdk.ts')

interface Session {
  key: string
  /** The newest one, since its token and status may have changed. */
  upstream: Upstream
  connection: Promise<Connection>
  /** The last few that were sent, which the server must not echo. */
  tokens: string[]
  /** If so, a later 400 or 404 may mean that the server has forgotten the session. */
  hasAnswered: boolean
  /** How many calls and listings are using it. */
  users: number
  listFilter?: ListFilter
  idleTimer?: NodeJS.Timeout
}

/** Changes the reply to a tools/list before the SDK reads it. */
interface ListFilter {
  filter(body: AsyncIterable<Uint8Array>, isEventStream: boolean): AsyncIterable<Uint8Array>
  /** Whether that reply had this event, so that a stream which resumes from it belongs to it. */
  sent(eventId: string): boolean
}

export interface OpenClient {
  client: Client
  /** What the client has sent so far that must not come back. */
  secrets(): string[]
  /** For one listing at a time. It gives the function that takes the filter off again. */
  onListReply(filter: ListFilter): () => void
}

/** One MCP client for each upstream identity, opened on demand and closed when idle. */
export interface Clients {
  /** Whatever it rejects with has a code. */
  use<T>(upstream: Upstream, work: (open: OpenClient) => Promise<T>): Promise<T>
  /** Gives `request` the headers with which its response is read at the call's pace. */
  paced<T>(pace: Call['pace'], request: (headers: Record<string, string>) => Promise<T>): Promise<T>
  close(): Promise<void>
}

export function createClients({ info, idleMs }: { info: ClientInfo; idleMs: number }): Clients {
  const sessions = new Map<string, Session>()
  const paces = new Map<string | undefined, Call['pace']>()
  let calls = 0

  async function paced<T>(
    pace: Call['pace'],
    request: (headers: Record<string, string>) => Promise<T>,
  ) {
    const id = String(calls++)
    paces.set(id, pace)
    return request({ [CALL_HEADER]: id }).finally(() => paces.delete(id))
  }

  function open(key: string, upstream: Upstream): Session {
    function onToken(token: string) {
      const { tokens } = session
      if (!tokens.includes(token)) session.tokens = [token, ...tokens].slice(0, TOKENS_KEPT)
    }
    const fetch: Fetch = async (_, { method = 'GET', body, signal, ...init } = {}) => {
      const { [CALL_HEADER]: call, ...headers } = Object.fromEntries(new Headers(init.headers))
      const resumesFrom = headers['last-event-id']
      // The SDK opens a stream for notifications. It would cost a socket, and nothing here reads it.
      if (method === 'GET' && !resumesFrom) return new Response(null, { status: 405 })
      const request = { method, headers, body: body?.toString(), signal: signal ?? undefined }
      const { listFilter } = session
      const isList =
        listFilter && (resumesFrom ? listFilter.sent(resumesFrom) : lists(request.body))
      const response = await send(session.upstream, { ...request, onToken, pace: paces.get(call) })
      return isList ? filtered(response, listFilter) : response
    }
    const connection = loadSdk().then((sdk) => sdk.connect(upstream.url, fetch, info))
    const session: Session = { key, upstream, connection, tokens: [], hasAnswered: false, users: 0 }
    connection.catch(() => retire(session))
    sessions.set(key, session)
    return session
  }

  function retire(session: Session) {
    if (sessions.get(session.key) === session) sessions.delete(session.key)
  }

  async function close(session: Session) {
    retire(session)
    clearTimeout(session.idleTimer)
    const goodbye = session.connection.then(({ endSession }) => endSession()).catch(() => {})
    await Promise.race([goodbye, delay(GOODBYE_MS, undefined, { ref: false })])
    session.connection.then(({ client }) => client.close()).catch(() => {})
  }

  async function use<T>(upstream: Upstream, work: (open: OpenClient) => Promise<T>): Promise<T> {
    const key = `${upstream.identity} ${upstream.revision}`
    const session = sessions.get(key) ?? open(key, upstream)
    const secrets = () => [...session.tokens, ...upstream.keys]
    function onListReply(filter: ListFilter) {
      session.listFilter = filter
      return () => {
        if (session.listFilter === filter) session.listFilter = undefined
      }
    }
    const { hasAnswered } = session
    session.upstream = upstream
    session.users++
    clearTimeout(session.idleTimer)
    try {
      const result = await work({ client: (await session.connection).client, secrets, onListReply })
      session.hasAnswered = true
      return result
    } catch (error) {
      const failure = clientFailure(upstream.name, error, createMask(secrets()).text)
      const { status, rpcCode } = failure.details
      const isGarbled =
        failure !== error && failure.code === 'UPSTREAM_ERROR' && !status && !rpcCode
      if (isGarbled) upstream.observed({ kind: 'failed' })
      if (status !== 400 && status !== 404) throw failure
      retire(session)
      // Either status means that the request was not run, so it is safe to send again.
      if (hasAnswered) return await use(upstream, work)
      throw failure
    } finally {
      if (--session.users === 0) {
        const waitMs = sessions.get(key) === session ? idleMs : 0
        session.idleTimer = setTimeout(close, waitMs, session).unref()
      }
    }
  }

  return {
    use,
    paced,
    async close() {
      await Promise.all([...sessions.values()].map(close))
    },
  }
}

function lists(body = ''): boolean {
  const message = body.includes('"tools/list"') && tryParseJson(body)
  return isRecord(message) && message.method === 'tools/list'
}

function filtered(response: Response, { filter }: ListFilter): Response {
  if (!response.ok || !response.body) return response
  const isEventStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
  // Node takes any async iterable as a body, which the DOM's types, used by the portal, do not allow.
  return new Response(filter(response.body, isEventStream) as ReadableStream, response)
}
