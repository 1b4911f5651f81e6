import { CodedError } from '@workbench/common'

export const KEY_BYTES = 32

const HEX = /^[\da-f]{64}$/i
const BASE64 = /^[\w+/-]{43}=?$/

/** Reads 32 bytes written as hex or base64. An error never repeats the text. */
export function parseKey(text: string): Uint8Array {
  const key = text.trim()
  if (HEX.test(key)) return Buffer.from(key, 'hex')
  if (BASE64.test(key)) return Buffer.from(key, 'base64')
  throw new CodedError(
    'STORE_BAD_KEY',
    `An encryption key is ${KEY_BYTES} bytes, written as 64 hex digits or 44 characters of base64. ` +
      `These ${key.length} characters are neither. Make a key with: openssl rand -hex ${KEY_BYTES}`,
  )
}
