import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { z } from 'zod'

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url))
const SCOPE = '@workbench/'

const Ranges = z.record(z.string(), z.string()).default({})
const Manifest = z.object({
  name: z.string(),
  version: z.string(),
  exports: z.record(z.string(), z.string()),
  dependencies: Ranges,
  peerDependencies: Ranges,
})

export function readManifest(dir: string) {
  return Manifest.parse(JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')))
}

export const libraryDir = (name: string) => join(ROOT, 'packages', name)

const isPublished = (name: string) =>
  !JSON.parse(readFileSync(join(libraryDir(name), 'package.json'), 'utf8')).private

export const unscoped = (name: string) => name.replace(SCOPE, '')

/** The named libraries, with or without their scope, or all of them. */
export function selectLibraries(names: string[]): string[] {
  const all = readdirSync(join(ROOT, 'packages'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .filter(isPublished)
  const wanted = names.map(unscoped)
  const unknown = wanted.find((name) => !all.includes(name))
  if (unknown) throw new Error(`There is no library "${unknown}". Choose from: ${all.join(', ')}.`)
  return wanted.length > 0 ? wanted : all
}

export const librariesAmong = (packages: string[]) =>
  packages.filter((name) => name.startsWith(SCOPE)).map(unscoped)

/** These libraries and every library that they need. */
export function withDependencies(names: string[]): string[] {
  const found = new Set(names)
  for (const name of found) {
    const { dependencies, peerDependencies } = readManifest(libraryDir(name))
    for (const needed of librariesAmong(Object.keys({ ...dependencies, ...peerDependencies }))) {
      found.add(needed)
    }
  }
  return [...found]
}
