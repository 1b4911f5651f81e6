import { randomBytes } from 'node:crypto'
import { type Clock, CodedError, type Records, randomId } from '@workbench/common'
import { EncryptJWT, jwtDecrypt } from 'jose'

const VALID_MS = 30_000

/**
 * Messages between replicas, encrypted and authenticated with a secret that only the database
 * holds. Each opens once, for its addressee, within `VALID_MS`.
 */
export function createEnvelopes({ records, now }: { records: Records<string>; now: Clock }) {
  const opened = new Set<string | undefined>()
  let secret: Buffer | undefined

  async function key(): Promise<Buffer> {
    while (!secret) {
      await records.add('secret', randomBytes(32).toString('base64'))
      const stored = await records.get('secret')
      if (stored) secret = Buffer.from(stored, 'base64')
    }
    return secret
  }

  return {
    seal: async (to: string, content: unknown) =>
      new EncryptJWT({ content })
        .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
        .setAudience(to)
        .setJti(randomId('message'))
        .setExpirationTime(new Date(now() + VALID_MS))
        .encrypt(await key()),

    async open<T>(to: string, envelope: string): Promise<T> {
      const checks = { audience: to, currentDate: new Date(now()) }
      const result = await jwtDecrypt<{ content: T }>(envelope, await key(), checks).catch(() => {})
      if (!result || opened.has(result.payload.jti)) {
        throw new CodedError('UNAUTHORIZED', 'Only another replica may call this route.')
      }
      const { jti, content } = result.payload
      opened.add(jti)
      // Twice the time, since the sender's clock may be ahead.
      setTimeout(() => opened.delete(jti), 2 * VALID_MS).unref()
      return content
    },
  }
}
