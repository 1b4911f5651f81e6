import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'
import { promisify } from 'node:util'

const derive = promisify<string, string, number, Buffer>(scrypt)

// A pasted password often brings a space along, and keyboards compose accents differently.
const keyOf = (password: string, salt: string) => derive(password.trim().normalize(), salt, 32)

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url')
  return `scrypt:${salt}:${(await keyOf(password, salt)).toString('base64url')}`
}

export async function matchesPassword(password: string, hash: string): Promise<boolean> {
  const [, salt = '', key = ''] = hash.split(':')
  return timingSafeEqual(await keyOf(password, salt), Buffer.from(key, 'base64url'))
}
