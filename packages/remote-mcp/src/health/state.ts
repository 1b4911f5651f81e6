import {
  type ChangeFeed,
  type Clock,
  createCache,
  type ErrorCode,
  type Records,
} from '@workbench/common'
import type { SignInProblem } from '@workbench/core'
import { CACHE_MS, type StoredServer } from '../servers/server.ts'

const UNCHANGED_MS = 5 * 60_000

/** Where and how a server answers. */
export interface Place {
  /** Given if it is not the server's own URL, as for a bare host. It has the same origin. */
  url?: string
  /** It speaks the old HTTP+SSE transport. */
  isSse: boolean
}

export const isSamePlace = (one: Place, other?: Place) =>
  one.isSse === other?.isSse && one.url === other.url

/** What one user's requests have shown of one server. */
export interface ServerState {
  place?: Place
  /** Whether it keeps state for a session. */
  isStateful?: boolean
  /** Whether it refuses a request that has no token. */
  needsSignIn?: boolean
  /** Since when a probe has found it to be an MCP server that needs no sign-in. */
  openAt?: number
  /** The last probe was refused, and not only a call. */
  refusesProbe?: boolean
  /** Its refusal named OAuth metadata. */
  offersSignIn?: boolean
  /** Why the last request got no answer. */
  unreachable?: { code: ErrorCode; message: string }
  /** A `WWW-Authenticate` that a call met. A probe may never meet it, as with a scope for one tool. */
  challenge?: { value: string; at: number; account?: string }
  signInProblem?: SignInProblem
  /** When a sign-in last got as far as the vendor's page. */
  startedAt?: number
}

interface Subject {
  server: StoredServer
  userId: string
}

/** States are stored, so that every replica knows them. A change to the server empties them. */
export interface ServerStates {
  get(subject: Subject): Promise<ServerState>
  /** A field that is `undefined` is removed, and one that is left out stays. */
  update(subject: Subject, change: ServerState): Promise<void>
  delete(subject: Subject): Promise<void>
}

type StoredState = ServerState & { revision: string }

export function createServerStates(
  records: Records<StoredState>,
  { changes, now }: { changes?: ChangeFeed; now?: Clock },
): ServerStates {
  const cache = createCache<{ userId: string; stored?: StoredState }>({
    ttlMs: CACHE_MS,
    extend: changes && {
      maxMs: UNCHANGED_MS,
      isCurrent: ({ userId }, loadedAt) => changes.unchangedSince(userId, loadedAt),
    },
    now,
  })
  const keyOf = ({ userId, server }: Subject) => `${userId}/${server.id}`
  const current = (stored: StoredState | undefined, { revision }: StoredServer): ServerState =>
    stored?.revision === revision ? stored : {}

  return {
    async get(subject) {
      const key = keyOf(subject)
      const load = async () => ({ userId: subject.userId, stored: await records.get(key) })
      return current((await cache.get(key, load))?.stored, subject.server)
    },

    async update(subject, change) {
      const { server, userId } = subject
      const key = keyOf(subject)
      const next = { ...change, revision: server.revision }
      if (!(await records.add(key, next, { userId }))) {
        await records.update(key, (stored) => ({ ...current(stored, server), ...next }))
      }
      cache.delete(key)
    },

    delete: async (subject) => void (await records.delete(keyOf(subject))),
  }
}
