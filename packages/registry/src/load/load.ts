import { existsSync } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { basename, join, resolve } from 'node:path'
import { codeOf, messageOf, unlessAborted } from '@workbench/common'
import { originsInFiles } from '../hosts/own-sources.ts'
import { failed, type Loaded } from '../plugin.ts'
import { createNativeImporter, failureOf, tooSlow } from './importer.ts'
import { type Layout, readPlugin } from './read-plugin.ts'
import { createSourceImporter } from './source-importer.ts'
import { tryPlugins } from './trial.ts'
import type { Passed } from './trial-worker.ts'

export interface LoadOptions {
  /** How long one plugin's code may take to load. 10,000 by default. */
  timeoutMs?: number
  /** The files are built JavaScript, for Node to import as they are, with no trial load. */
  precompiled?: boolean
}

const NOT_A_PLUGIN = /^[._]|^node_modules$/

/** Loads each subdirectory, in order of name. A missing directory holds no plugins. */
export async function loadPlugins(parentDir: string, options: LoadOptions = {}): Promise<Loaded> {
  const parent = resolve(parentDir)
  let names: string[]
  try {
    names = await readdir(parent)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { plugins: [], problems: [] }
    return failed(basename(parent), parent, messageOf(error))
  }
  const manifest = entryFile(parent, 'manifest', options)
  if (manifest) {
    const message = 'This directory is a plugin. Name the directory that holds it instead.'
    return failed(basename(parent), manifest, message)
  }

  const dirs: string[] = []
  for (const name of names.filter((it) => !NOT_A_PLUGIN.test(it)).sort()) {
    // A broken link is kept, so that it is reported.
    const entry = await stat(join(parent, name)).catch(() => undefined)
    if (!entry || entry.isDirectory()) dirs.push(join(parent, name))
  }
  return loadAll(dirs, options)
}

/** Loads one plugin's directory. Whatever goes wrong is returned as a problem. */
export function loadPlugin(pluginDir: string, options: LoadOptions = {}): Promise<Loaded> {
  return loadAll([resolve(pluginDir)], options)
}

async function loadAll(dirs: string[], options: LoadOptions): Promise<Loaded> {
  const { timeoutMs = 10_000, precompiled } = options
  const found = await Promise.all(dirs.map((dir) => findLayout(dir, options)))
  const layouts = found.filter((it) => 'dir' in it)
  const trials = precompiled ? undefined : await tryPlugins(layouts, timeoutMs)

  const all: Loaded[] = []
  for (const it of found) {
    if (!('dir' in it)) {
      all.push(it)
      continue
    }
    const trial = trials?.get(it)
    all.push(trial && 'plugins' in trial ? trial : await loadHere(it, timeoutMs, trial))
  }
  return { plugins: all.flatMap((it) => it.plugins), problems: all.flatMap((it) => it.problems) }
}

/** Loads a plugin in this thread: the code that passed its trial or, with no trial, built files. */
async function loadHere(layout: Layout, timeoutMs: number, trial?: Passed): Promise<Loaded> {
  const importer = trial
    ? await createSourceImporter(layout.dir, { compiled: trial.compiled })
    : createNativeImporter()
  const late = new AbortController()
  const timer = setTimeout(() => late.abort(new Error(tooSlow(timeoutMs))), timeoutMs)
  try {
    const reading = readPlugin(
      layout,
      importer,
      (integration) => trial?.origins ?? originsInFiles(integration, importer.files()),
    )
    const loaded = await unlessAborted(late.signal, reading)
    for (const plugin of loaded.plugins) {
      plugin.tools = plugin.tools.filter(({ name }) => !trial?.badSchemas.has(name))
    }
    loaded.problems.push(...(trial?.badSchemas.values() ?? []))
    return loaded
  } catch (error) {
    const { file = layout.dir, message } = failureOf(error, importer)
    return failed(layout.name, file, message)
  } finally {
    clearTimeout(timer)
  }
}

/** Where the plugin's files are, or the reason that `source` holds none. */
async function findLayout(source: string, options: LoadOptions): Promise<Layout | Loaded> {
  const name = basename(source)
  // Imports resolve to real paths, and a file must not count as two modules.
  const dir = await realpath(source).catch(() => undefined)
  if (!dir) return failed(name, source, 'There is no such directory.')
  const manifestFile = entryFile(dir, 'manifest', options)
  if (!manifestFile) {
    const wanted = extensions(options).map((extension) => `manifest${extension}`)
    return failed(name, source, `There is no ${wanted.join(' or ')} in this directory.`)
  }
  const toolsFile = entryFile(dir, join('tools', 'index'), options)
  return { name, source, dir, manifestFile, toolsFile }
}

function extensions({ precompiled }: LoadOptions): string[] {
  return precompiled ? ['.js', '.mjs'] : ['.ts', '.js', '.mjs']
}

function entryFile(dir: string, stem: string, options: LoadOptions): string | undefined {
  return extensions(options)
    .map((extension) => join(dir, stem + extension))
    .find(existsSync)
}
