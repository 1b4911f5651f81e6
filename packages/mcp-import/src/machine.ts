import { lookup } from 'node:dns/promises'
import { readFileSync, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { within } from '@workbench/common'

const LOOKUP_MS = 1000

export type PathKind = 'file' | 'directory'

/** Where a person's agents keep their files. */
export interface Place {
  env: Record<string, string | undefined>
  home: string
  cwd: string
  platform: NodeJS.Platform
}

/**
 * The environment and files of the person who runs the command. An import from the portal has no
 * machine, because the only one at hand is the server's.
 */
export interface Machine extends Place {
  kindOf(path: string): PathKind | undefined
  read(path: string): string | undefined
  /** Makes it empty and private. A file that is there already stays as it is. */
  create(path: string, kind: PathKind): Promise<void>
  addressesOf(host: string): Promise<string[]>
}

function orNothing<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

export const thisMachine = (place: Place): Machine => ({
  ...place,
  kindOf: (path) => orNothing(() => (statSync(path).isDirectory() ? 'directory' : 'file')),
  read: (path) => orNothing(() => readFileSync(path, 'utf8')),

  async create(path, kind) {
    await mkdir(kind === 'file' ? dirname(path) : path, { recursive: true, mode: 0o700 })
    if (kind === 'file') await writeFile(path, '', { flag: 'a', mode: 0o600 })
  },

  async addressesOf(host) {
    const found = await within(LOOKUP_MS, lookup(host, { all: true })).catch(() => [])
    return found.map(({ address }) => address)
  },
})

/** A path and every directory above it, nearest first. */
export const ancestors = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))]
