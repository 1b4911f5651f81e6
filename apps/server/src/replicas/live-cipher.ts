import { createCipheriv, createDecipheriv } from 'node:crypto'

const CIPHER = 'aes-256-gcm'
const TAG = { authTagLength: 16 }

export interface LiveCipher {
  encrypt(message: string | Uint8Array): Buffer
  /** Throws if the message was changed, repeated or sent out of order. */
  decrypt(sealed: Buffer): Buffer
}

/** Each socket has its own key, so a direction and a count are enough to make every nonce unique. */
function noncesFor(direction: number) {
  let count = 0n
  return () => {
    const nonce = Buffer.alloc(12, direction)
    nonce.writeBigUInt64BE(count++)
    return nonce
  }
}

/** Encrypts one live view between two replicas, since it carries the passwords that are typed. */
export function createLiveCipher(key: Buffer, end: 'owner' | 'relay'): LiveCipher {
  const sending = noncesFor(end === 'owner' ? 0 : 1)
  const receiving = noncesFor(end === 'owner' ? 1 : 0)
  return {
    encrypt(message) {
      const cipher = createCipheriv(CIPHER, key, sending(), TAG)
      return Buffer.concat([cipher.update(message), cipher.final(), cipher.getAuthTag()])
    },
    decrypt(sealed) {
      const decipher = createDecipheriv(CIPHER, key, receiving(), TAG)
      decipher.setAuthTag(sealed.subarray(-TAG.authTagLength))
      return Buffer.concat([
        decipher.update(sealed.subarray(0, -TAG.authTagLength)),
        decipher.final(),
      ])
    },
  }
}
