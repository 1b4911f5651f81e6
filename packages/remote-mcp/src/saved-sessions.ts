// An agent's session is noted in the store. Any process can then go on with it, or, if it has ended,
// tell the agent that its state is gone.
import { type Clock, type Records, randomId, stringifyJson } from '@workbench/common'
import { listKeyOf, type Upstream } from '@workbench/mcp-client'
import type { Resumable } from './client/wire.ts'

const KEPT_MS = 30 * 24 * 3_600_000
/** How often a process that uses a session notes that, so that no other ends it as idle. */
const NOTE_USE_MS = 60_000
const MAX_SAVED_LENGTH = 32 * 1024

export interface SessionRecord {
  /** Ours, and new for each session. */
  serial: string
  revision: string
  /** Absent once it has ended, and for one that lives on a single socket. */
  resumable?: Resumable
  /** The link that last used it. */
  holder: string
  /** It replaced another, and the agent has not been told yet. */
  isUntold?: boolean
}

/** One link's view of its agent's record. */
export interface SavedSession {
  /** The session to go on with. */
  resumable?: Resumable
  /** Notes a new session. False if another process has just noted one, which then counts. */
  save(session: { isStateful: boolean; resumable?: Resumable }): Promise<boolean>
  /** Whether the agent has yet to hear that its earlier state is gone. */
  isUntold(): boolean
  told(): void
  used(): void
  forgotten(): Promise<void>
  /** Notes it as ended and gives true, unless another process has used it since this one did. */
  release(): Promise<boolean>
}

export interface SavedSessions {
  of(upstream: Upstream): Promise<SavedSession>
  isResumable(upstream: Upstream): Promise<boolean>
}

const keyOf = (upstream: Upstream) => `${listKeyOf(upstream)} ${upstream.agentId}`
const resumableIn = (record: SessionRecord | undefined, { revision }: Upstream) =>
  record?.revision === revision ? record.resumable : undefined

export function createSavedSessions(
  records: Records<SessionRecord>,
  now: Clock = Date.now,
): SavedSessions {
  async function of(upstream: Upstream): Promise<SavedSession> {
    const key = keyOf(upstream)
    const { revision, userId } = upstream
    const holder = randomId('link')
    const found = await records.get(key)
    const resumable = resumableIn(found, upstream)
    let mine = resumable && found
    let isUntold = resumable ? found?.isUntold === true : found !== undefined
    let notedAt = resumable ? -Infinity : now()

    const add = (record: SessionRecord) =>
      records.add(key, record, { userId, expiresAt: now() + KEPT_MS })
    const change = (fields: Partial<SessionRecord>) =>
      records.update(key, (it) => (it.serial === mine?.serial ? { ...it, ...fields } : undefined))

    return {
      resumable,
      isUntold: () => isUntold,

      async save(session) {
        if (!session.isStateful) {
          if (found) await records.delete(key)
          return true
        }
        const fits = stringifyJson(session.resumable ?? null).length <= MAX_SAVED_LENGTH
        const kept = fits ? session.resumable : undefined
        const next = { serial: randomId('session'), revision, holder, isUntold, resumable: kept }
        const replace = (it: SessionRecord) => (resumableIn(it, upstream) ? undefined : next)
        mine = next
        return (await add(next)) || (await records.update(key, replace)) !== undefined || !kept
      },

      // If one of these two writes fails, the agent is told twice or the session ends early.
      told() {
        isUntold = false
        if (mine) change({ isUntold }).catch(() => {})
      },

      used() {
        const record = mine
        if (!record?.resumable || now() < notedAt + NOTE_USE_MS) return
        notedAt = now()
        change({ holder })
          .then((changed) => changed !== undefined || add({ ...record, holder, isUntold }))
          .catch(() => {})
      },

      forgotten: async () => void (await change({ resumable: undefined })),

      async release() {
        let isShared = false
        await records.update(key, (it) => {
          if (it.serial !== mine?.serial) return undefined
          isShared = it.holder !== holder
          return isShared ? undefined : { ...it, resumable: undefined }
        })
        return !isShared
      },
    }
  }

  return {
    of,
    isResumable: async (upstream) =>
      resumableIn(await records.get(keyOf(upstream)), upstream) !== undefined,
  }
}
