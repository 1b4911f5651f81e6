import { setTimeout as delay } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'
import { createMask, type Fetch } from '@workbench/common'
import { secretsOf } from '../secrets.ts'
import { send } from '../send.ts'
import type { Upstream } from '../upstream.ts'
import { clientFailure } from './failure.ts'
import type { ClientInfo, Connection } from './sdk.ts'

const GOODBYE_MS = 1000
const TOKENS_KEPT = 8

/** Loaded on first use, since the SDK's client would add to every start and to idle memory. */
export const loadSdk = () => import('./sdk.ts')

interface Session {
  key: string
  /** As last looked up. */
  upstream: Upstream
  connection: Promise<Connection>
  /** Those sent lately. */
  tokens: string[]
  /** Answered a request, so a later 400 or 404 may mean that the server has forgotten it. */
  proven: boolean
  users: number
  idleTimer?: NodeJS.Timeout
}

/** `secrets` gives what the client has sent so far that must not come back. */
type Work<T> = (client: Client, secrets: () => string[]) => Promise<T>

export type Clients = ReturnType<typeof createClients>

/** One MCP client for each user and server, opened on demand and closed when idle. */
export function createClients({ info, idleMs }: { info: ClientInfo; idleMs: number }) {
  const sessions = new Map<string, Session>()

  function open(key: string, upstream: Upstream): Session {
    function onToken(token: string) {
      const { tokens } = session
      if (!tokens.includes(token)) session.tokens = [token, ...tokens].slice(0, TOKENS_KEPT)
    }
    const fetch: Fetch = async (_, { method = 'GET', body, signal, ...init } = {}) => {
      const headers = Object.fromEntries(new Headers(init.headers))
      // A standing stream would cost a socket for each user and server, and nothing here reads it.
      if (method === 'GET' && !headers['last-event-id']) return new Response(null, { status: 405 })
      const request = { method, headers, body: body?.toString(), signal: signal ?? undefined }
      return send(session.upstream, { ...request, onToken })
    }
    const connection = loadSdk().then((sdk) => sdk.connect(upstream.url, fetch, info))
    const session: Session = { key, upstream, connection, tokens: [], proven: false, users: 0 }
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

  /** Runs `work` with the user's client. Whatever it rejects with has a code. */
  async function use<T>(userId: string, upstream: Upstream, work: Work<T>): Promise<T> {
    const key = JSON.stringify([userId, upstream.name, upstream.revision])
    const session = sessions.get(key) ?? open(key, upstream)
    const secrets = () => secretsOf(upstream, session.tokens)
    const { proven } = session
    session.upstream = upstream
    session.users++
    clearTimeout(session.idleTimer)
    try {
      const result = await work((await session.connection).client, secrets)
      session.proven = true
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
      if (proven) return await use(userId, upstream, work)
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
    async close() {
      await Promise.all([...sessions.values()].map(close))
    },
  }
}
