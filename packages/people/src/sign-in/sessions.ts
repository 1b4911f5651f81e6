import { type Clock, hashToken, type Records, randomId, randomToken } from '@workbench/common'
import type { User } from '@workbench/store'
import type { Accounts } from '../accounts/accounts.ts'
import type { LinkRecord } from './links.ts'

const SESSION_TTL_MS = 30 * 24 * 60 * 60_000

export interface SessionRecord {
  id: string
  userId: string
  generation: number
  proofHash: string
}

export interface Session {
  /** Not a secret, so it may be stored and compared. */
  id: string
  user: User
}

export interface SessionSecrets {
  /** For an HttpOnly cookie. */
  token: string
  /**
   * A browser sends a cookie to every port of a host, so another local server could read the token.
   * The portal keeps this second secret in its own storage, and sends it in a header.
   */
  proof: string
  ttlMs: number
}

export interface SessionsOptions {
  accounts: Accounts
  records: Records<SessionRecord>
  now?: Clock
}

/** Portal sessions. */
export interface Sessions {
  /** Takes a link that has been redeemed. */
  start(link: LinkRecord): Promise<SessionSecrets>
  verify(token: string, proof: string): Promise<Session | undefined>
  /** Checks the token alone. That shows whose browser is asking, but not that the page is the portal. */
  recognize(token: string): Promise<Session | undefined>
  end(token: string): Promise<void>
}

export function createSessions({ accounts, records, now = Date.now }: SessionsOptions): Sessions {
  async function open(record: SessionRecord | undefined): Promise<Session | undefined> {
    const user = record && (await accounts.holderOf(record))
    return user && { id: record.id, user }
  }

  return {
    async start(link) {
      const { userId, generation, maxSessionMs = Infinity } = link
      const token = randomToken('wbs_')
      const proof = randomToken('wbp_')
      const ttlMs = Math.min(SESSION_TTL_MS, maxSessionMs)
      const session = { id: randomId('ses'), userId, generation, proofHash: hashToken(proof) }
      await records.put(hashToken(token), session, { userId, expiresAt: now() + ttlMs })
      await accounts.noteSignIn(userId)
      return { token, proof, ttlMs }
    },

    async verify(token, proof) {
      const record = await records.get(hashToken(token))
      return record?.proofHash === hashToken(proof) ? open(record) : undefined
    },

    recognize: async (token) => open(await records.get(hashToken(token))),

    async end(token) {
      await records.delete(hashToken(token))
    },
  }
}
