import { type Clock, hashToken, type Records, randomId, randomToken } from '@workbench/common'
import type { Accounts } from '../accounts/accounts.ts'
import type { User } from '../users/store.ts'
import type { LinkRecord } from './links.ts'

const SESSION_TTL_MS = 30 * 24 * 60 * 60_000

export interface SessionRecord {
  id: string
  userId: string
  generation: number
  proofHash: string
}

export interface Session {
  /** Safe to store and to compare: it opens nothing. */
  id: string
  user: User
}

export interface SessionSecrets {
  /** For an HttpOnly cookie. */
  token: string
  /** For the page's own storage, since a browser hands a cookie to every port of a host. */
  proof: string
  ttlMs: number
}

export interface SessionsOptions {
  accounts: Accounts
  records: Records<SessionRecord>
  now?: Clock
}

export function createSessions({ accounts, records, now = Date.now }: SessionsOptions) {
  async function open(record: SessionRecord | undefined): Promise<Session | undefined> {
    const user = record && (await accounts.holderOf(record))
    return user && { id: record.id, user }
  }

  return {
    /** Takes a link that has been redeemed. */
    async start(link: LinkRecord): Promise<SessionSecrets> {
      const { userId, generation, maxSessionMs = Infinity } = link
      const token = randomToken('wbs_')
      const proof = randomToken('wbp_')
      const ttlMs = Math.min(SESSION_TTL_MS, maxSessionMs)
      const session = { id: randomId('ses'), userId, generation, proofHash: hashToken(proof) }
      await records.put(hashToken(token), session, { userId, expiresAt: now() + ttlMs })
      await accounts.noteSignIn(userId)
      return { token, proof, ttlMs }
    },

    async verify(token: string, proof: string): Promise<Session | undefined> {
      const record = await records.get(hashToken(token))
      return record?.proofHash === hashToken(proof) ? open(record) : undefined
    },

    /** By the token alone, which says whose browser this is but not which page is asking. */
    recognize: async (token: string) => open(await records.get(hashToken(token))),

    async end(token: string): Promise<void> {
      await records.delete(hashToken(token))
    },
  }
}
