import { hashToken, type Records, randomToken } from '@workbench/common'
import type { Grant } from '@workbench/store'
import { noteUse } from '../credentials.ts'
import type { Context } from './context.ts'
import { oauthError } from './protocol.ts'

const ACCESS_PREFIX = 'wba_'
const REFRESH_PREFIX = 'wbr_'
const ACCESS_TTL_MS = 3_600_000
const REFRESH_TTL_MS = 90 * 24 * 3_600_000
const REUSE_GRACE_MS = 60_000

const ended = () =>
  oauthError('invalid_grant', 'The token is unknown, expired or revoked. Sign in again.')

/** The token endpoint's reply (RFC 6749, section 5.1). */
export interface TokenReply {
  access_token: string
  token_type: string
  expires_in: number
  refresh_token: string
}

/** Access and refresh tokens. Each is stored as a hash, and works only while its grant exists. */
export interface Tokens {
  /** The grant of an access or refresh token. */
  grantOf(token: string): Promise<Grant | undefined>
  issue(grant: Grant, audience: string): Promise<TokenReply>
  /** The grant and audience of a live access token. */
  verify(token: string): Promise<{ grant: Grant; audience: string } | undefined>
  grantToRefresh(token: string, clientId: string): Promise<Grant>
  /**
   * Marks a refresh token as used. Two processes of one client may race to refresh, so it can be used
   * again for a minute, and each use gets tokens of its own. A later use means that the token was
   * copied, and ends the grant.
   */
  spend(token: string, grant: Grant): Promise<void>
  /** An access token ends alone. A refresh token takes its grant with it (RFC 7009). */
  revoke(token: string, clientId: string): Promise<void>
}

export function createTokens({ grants, endGrant, records, now }: Context): Tokens {
  const accessTokens = records<{ grantId: string; audience: string }>('agent-access-token')
  const refreshTokens = records<{ grantId: string; spentAt?: number }>('agent-refresh-token')

  async function find<T extends { grantId: string }>(kind: Records<T>, token: string) {
    const record = await kind.get(hashToken(token))
    const grant = record && (await grants.get(record.grantId))
    return grant && { ...record, grant }
  }

  const isAccess = (token: string) => token.startsWith(ACCESS_PREFIX)
  const grantOf = async (token: string) =>
    (await (isAccess(token) ? find(accessTokens, token) : find(refreshTokens, token)))?.grant

  return {
    grantOf,

    async issue({ id: grantId, userId }, audience) {
      const time = now()
      const forRefresh = { userId, expiresAt: time + REFRESH_TTL_MS }
      const forAccess = { userId, expiresAt: time + ACCESS_TTL_MS }
      if (!(await grants.extend(grantId, forRefresh.expiresAt))) throw ended()
      const access = randomToken(ACCESS_PREFIX)
      const refresh = randomToken(REFRESH_PREFIX)
      await accessTokens.put(hashToken(access), { grantId, audience }, forAccess)
      await refreshTokens.put(hashToken(refresh), { grantId }, forRefresh)
      return {
        access_token: access,
        token_type: 'Bearer',
        expires_in: ACCESS_TTL_MS / 1000,
        refresh_token: refresh,
      }
    },

    async verify(token) {
      const found = isAccess(token) ? await find(accessTokens, token) : undefined
      if (found) await noteUse(grants, found.grant, now())
      return found
    },

    async grantToRefresh(token, clientId) {
      const found = await find(refreshTokens, token)
      if (found?.grant.clientId !== clientId) throw ended()
      return found.grant
    },

    async spend(token, grant) {
      const time = now()
      const spent = await refreshTokens.update(hashToken(token), (record) => ({
        ...record,
        spentAt: record.spentAt ?? time,
      }))
      if (spent?.spentAt === undefined) throw ended()
      if (time - spent.spentAt <= REUSE_GRACE_MS) return
      await endGrant(grant, 'refresh token reused')
      const message = 'The refresh token was already replaced, so its grant has been ended.'
      throw oauthError('invalid_grant', `${message} Sign in again.`)
    },

    async revoke(token, clientId) {
      const grant = await grantOf(token)
      if (!grant) return
      if (grant.clientId !== clientId) {
        throw oauthError('invalid_grant', 'The token belongs to another client.')
      }
      await (isAccess(token) ? accessTokens.delete(hashToken(token)) : endGrant(grant, 'revoked'))
    },
  }
}
