import { type Clock, CodedError, hashToken, type Records, randomToken } from '@workbench/common'
import type { Accounts } from '../accounts/accounts.ts'

const LINK_TTL_MS = 15 * 60_000
const INVITATION_TTL_MS = 7 * 24 * 60 * 60_000

export interface LinkRecord {
  userId: string
  generation: number
  /** Shortens the session that the link starts. */
  maxSessionMs?: number
  /** Void once the person has signed in, so that an admin cannot keep one for later. */
  invitation?: boolean
}

export interface LinkToken {
  token: string
  expiresAt: number
}

export interface LinksOptions {
  accounts: Accounts
  records: Records<LinkRecord>
  now?: Clock
}

/** Tokens that sign one person in, once. */
export function createLinks({ accounts, records, now = Date.now }: LinksOptions) {
  async function issue(
    userId: string,
    {
      ttlMs = LINK_TTL_MS,
      ...terms
    }: { ttlMs?: number } & Pick<LinkRecord, 'maxSessionMs' | 'invitation'> = {},
  ): Promise<LinkToken> {
    const link = { userId, generation: await accounts.generationOf(userId), ...terms }
    const token = randomToken('wbl_')
    const expiresAt = now() + ttlMs
    await records.put(hashToken(token), link, { userId, expiresAt })
    return { token, expiresAt }
  }

  return {
    issue,
    /** Lasts long enough to wait in an inbox. */
    invite: (userId: string) => issue(userId, { ttlMs: INVITATION_TTL_MS, invitation: true }),

    async redeem(token: string): Promise<LinkRecord> {
      const link = await records.take(hashToken(token.trim()))
      const user = link && (await accounts.holderOf(link))
      if (user && !(link.invitation && (await accounts.describe(user)).lastSignInAt)) return link
      throw new CodedError(
        'LINK_INVALID',
        'This sign-in link has been used, has expired or is incomplete. Whoever runs the server can make a new one with `workbench login-link <email>`.',
      )
    },
  }
}
