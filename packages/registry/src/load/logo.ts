import { readFile, stat } from 'node:fs/promises'
import { extname } from 'node:path'
import type { Logo } from '../plugin.ts'

const MAX_BYTES = 1024 * 1024
const TYPES = new Map([
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.ico', 'image/x-icon'],
])

export async function readLogo(file: string): Promise<Logo> {
  const type = TYPES.get(extname(file).toLowerCase())
  if (!type) throw new Error(`its name must end in one of ${[...TYPES.keys()].join(' ')}`)
  if ((await stat(file)).size > MAX_BYTES) throw new Error('it is larger than 1 MiB')
  return { type, bytes: await readFile(file) }
}
