import { lookup } from 'node:dns/promises'
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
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
  /** Where a path leads through links, as far as it exists. */
  realPathOf(path: string): string
  /** Makes it empty and private. It rejects where a link to nothing stands in its place. */
  create(path: string, kind: PathKind): Promise<void>
  /** Each name is looked up once, so that an import allows the hosts that its preview showed. */
  addressesOf(host: string): Promise<string[]>
}

function orNothing<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

function realPathOf(path: string): string {
  if (dirname(path) === path) return path
  return orNothing(() => realpathSync(path)) ?? join(realPathOf(dirname(path)), basename(path))
}

function createResolver() {
  const known = new Map<string, string[]>()
  return async (host: string) => {
    if (!known.has(host)) {
      const found = await within(LOOKUP_MS, lookup(host, { all: true })).catch(() => [])
      known.set(
        host,
        found.map(({ address }) => address),
      )
    }
    return known.get(host) ?? []
  }
}

export const thisMachine = (place: Place): Machine => ({
  ...place,
  realPathOf,
  addressesOf: createResolver(),
  kindOf: (path) => orNothing(() => (statSync(path).isDirectory() ? 'directory' : 'file')),
  read: (path) => orNothing(() => readFileSync(path, 'utf8')),

  async create(path, kind) {
    await mkdir(kind === 'file' ? dirname(path) : path, { recursive: true, mode: 0o700 })
    if (kind === 'file') await writeFile(path, '', { flag: 'wx', mode: 0o600 })
  },
})

/** A path and every directory above it, nearest first. */
export const ancestors = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))]
