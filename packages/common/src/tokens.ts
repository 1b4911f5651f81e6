import { createHash, randomBytes } from 'node:crypto'

/** 256 random bits. The prefix lets people and secret scanners tell what it opens. */
export function randomToken(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url')
}

/** An identifier that is safe to show. Hex, so that it never reads as a command-line flag. */
export function randomId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`
}

/** What is stored in place of a token we issued. Tokens are random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url')
}
