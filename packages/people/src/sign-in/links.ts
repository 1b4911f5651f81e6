import { type Clock, CodedError, hashToken, type Records, randomToken } from '@workbench/common'
import type { User } from '@workbench/store'
import type { Accounts } from '../accounts/accounts.ts'

const LINK_TTL_MS = 15 * 60_000
const INVITATION_TTL_MS = 7 * 24 * 60 * 60_000

export interface LinkRecord {
  userId: string
  generation: number
  /** Shortens the session that the link starts. */
  maxSessionMs?: number
  /** Void once the person has signed in, or has been invited again. */
  invitation?: boolean
  /** Which of the person's invitations this is. */
  serial?: number
}

export interface LinkTerms extends Pick<LinkRecord, 'maxSessionMs' | 'invitation' | 'serial'> {
  ttlMs?: number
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
export interface Links {
  issue(userId: string, terms?: LinkTerms): Promise<LinkToken>
  /** Lasts long enough to wait in an inbox, and replaces any earlier invitation. */
  invite(userId: string): Promise<LinkToken>
  /** Whom a link would sign in. This does not use it up. */
  peek(token: string): Promise<User | undefined>
  /** Uses a link up, or rejects with LINK_INVALID. */
  redeem(token: string): Promise<LinkRecord>
}

export function createLinks({ accounts, records, now = Date.now }: LinksOptions): Links {
  async function issue(
    userId: string,
    { ttlMs = LINK_TTL_MS, ...terms }: LinkTerms = {},
  ): Promise<LinkToken> {
    const link = { userId, generation: await accounts.generationOf(userId), ...terms }
    const token = randomToken('wbl_')
    const expiresAt = now() + ttlMs
    await records.put(hashToken(token), link, { userId, expiresAt })
    return { token, expiresAt }
  }

  async function holderOf(link: LinkRecord | undefined) {
    if (!link) return undefined
    const isVoid = link.invitation && !(await accounts.awaitsInvitation(link.userId, link.serial))
    return isVoid ? undefined : accounts.holderOf(link)
  }

  return {
    issue,

    async invite(userId) {
      const serial = await accounts.nextInvitation(userId)
      return issue(userId, { ttlMs: INVITATION_TTL_MS, invitation: true, serial })
    },

    peek: async (token) => holderOf(await records.get(hashToken(token.trim()))),

    async redeem(token) {
      const link = await records.take(hashToken(token.trim()))
      if (link && (await holderOf(link))) return link
      throw new CodedError(
        'LINK_INVALID',
        'This sign-in link has been used or replaced, has expired or is incomplete. Ask an admin for a new one.',
      )
    },
  }
}
