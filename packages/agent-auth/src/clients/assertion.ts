import { messageOf } from '@workbench/common'
import type { Context } from '../oauth/context.ts'
import { OAUTH_PATHS, oauthError } from '../oauth/protocol.ts'
import type { Client } from './client.ts'
import type { Clients } from './clients.ts'

export const ASSERTION_TYPE = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer'
export const ASSERTION_ALGORITHMS = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => family + bits)),
  'EdDSA',
  'Ed25519',
]
const CLOCK_SKEW_MS = 30_000
// Each jti is remembered until its assertion expires.
const MAX_LIFETIME_MS = 3_600_000

// Few clients sign assertions, so jose stays out of start-up.
const loadJose = () => import('jose')

const refused = (reason: string) =>
  oauthError('invalid_client', `The client assertion was refused: ${reason}.`)

/** Who an assertion claims to be from. It proves nothing until it is checked. */
export async function claimedClientId(assertion: string): Promise<string> {
  const { decodeJwt } = await loadJose()
  try {
    return String(decodeJwt(assertion).sub)
  } catch (error) {
    throw refused(messageOf(error))
  }
}

/** Checks `private_key_jwt` assertions (RFC 7523). Each works once. */
export function createAssertionCheck({ issuer, records, now }: Context, clients: Clients) {
  const seen = records<true>('agent-assertion')

  return async (client: Client, assertion: string): Promise<void> => {
    const jwks = await clients.keysOf(client)
    if (!jwks) throw refused("the client's jwks_uri holds no key set")
    const { createLocalJWKSet, jwtVerify } = await loadJose()
    const { payload } = await jwtVerify(assertion, createLocalJWKSet(jwks), {
      algorithms: ASSERTION_ALGORITHMS,
      issuer: client.id,
      subject: client.id,
      audience: [issuer, issuer + OAUTH_PATHS.token, issuer + OAUTH_PATHS.revoke],
      requiredClaims: ['exp', 'jti'],
      currentDate: new Date(now()),
      clockTolerance: CLOCK_SKEW_MS / 1000,
    }).catch((error) => {
      throw refused(messageOf(error))
    })

    const expiresAt = Math.ceil(Number(payload.exp)) * 1000 + CLOCK_SKEW_MS
    if (expiresAt - now() > MAX_LIFETIME_MS + 2 * CLOCK_SKEW_MS) {
      throw refused('its exp is over an hour away')
    }
    const isNew = await seen.add(JSON.stringify([client.id, payload.jti]), true, { expiresAt })
    if (!isNew) throw refused('its jti has been used')
  }
}
