import { hashToken, randomId, randomToken } from '@workbench/common'
import type { Grant } from '@workbench/store'
import type { Context } from './context.ts'
import { oauthError } from './protocol.ts'

const CODE_TTL_MS = 5 * 60_000
// A code is remembered past its life, so that a late replay still ends the grant.
const REMEMBER_MS = 24 * 3_600_000

export interface CodeBinding {
  redirectUri: string
  codeChallenge: string
}

interface Code extends CodeBinding {
  grantId: string
  uses: number
}

/** Authorization codes. */
export interface Codes {
  /** Also makes the grant, which expires with the code unless the code is redeemed. */
  issue(
    consent: Omit<Grant, 'id' | 'createdAt' | 'expiresAt'>,
    binding: CodeBinding,
  ): Promise<string>
  grantOf(code: string): Promise<Grant | undefined>
  /**
   * A second use ends the grant. A request with a wrong `proof` does not count as a use, so someone
   * who has only seen the code cannot end the grant.
   */
  redeem(
    code: string,
    proof: { clientId: string; verifier: string; redirectUri?: string },
  ): Promise<Grant>
}

export function createCodes({ grants, endGrant, records, now }: Context): Codes {
  const codes = records<Code>('agent-code')

  return {
    async issue(consent, binding) {
      const grantId = randomId('grant')
      const createdAt = now()
      await grants.insert({
        ...consent,
        id: grantId,
        createdAt,
        expiresAt: createdAt + CODE_TTL_MS,
      })
      const code = randomToken()
      const options = { userId: consent.userId, expiresAt: createdAt + REMEMBER_MS }
      await codes.put(hashToken(code), { ...binding, grantId, uses: 0 }, options)
      return code
    },

    async grantOf(code) {
      const found = await codes.get(hashToken(code))
      return found && grants.get(found.grantId)
    },

    async redeem(code, proof) {
      const hash = hashToken(code)
      const found = await codes.get(hash)
      const grant = found && (await grants.get(found.grantId))
      if (!grant || grant.expiresAt <= now() || grant.clientId !== proof.clientId) {
        throw oauthError('invalid_grant', 'The code is unknown or has expired. Sign in again.')
      }
      // S256 is the same SHA-256 in base64url.
      if (hashToken(proof.verifier) !== found.codeChallenge) {
        throw oauthError('invalid_grant', 'The code_verifier does not match the code_challenge.')
      }
      if (proof.redirectUri && URL.parse(proof.redirectUri)?.href !== found.redirectUri) {
        throw oauthError('invalid_grant', 'The code was sent to another redirect_uri.')
      }
      const used = await codes.update(hash, (stored) => ({ ...stored, uses: stored.uses + 1 }))
      if (used?.uses === 1) return grant
      await endGrant(grant, 'code reused')
      throw oauthError('invalid_grant', 'The code was used twice, so its grant has been ended.')
    },
  }
}
