import { createHash } from 'node:crypto'
import { mkdir, mkdtemp, readdir, readlink, symlink, writeFile } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { codeOf, createMask, limitedTo } from '@workbench/common'
import type { Tools } from '../bubblewrap.ts'
import { failed } from '../errors.ts'
import { statOf } from '../files/paths.ts'
import { createFinder, directoriesIn } from '../files/programs.ts'
import { removeTree } from '../files/remove.ts'
import { type Launch, pick } from '../launch.ts'
import type { Command, Environment, StartOptions } from '../types.ts'
import { npxRecipe } from './npx.ts'
import { watchOutput } from './output.ts'
import type { Recipe } from './recipe.ts'
import { createRegistries } from './registries.ts'
import { uvxRecipe } from './uvx.ts'

const FETCH_LIMIT_MS = 15 * 60_000
/** The link to the attempt that succeeded. Making it is the one step that keeps a package. */
const KEPT = 'kept'
const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'].flatMap((it) => [
  it,
  it.toLowerCase(),
])

type Named = Pick<Command, 'command' | 'args' | 'env'>

/** What to run in place of the launcher. */
export interface Kept {
  directory: string
  program: string
  args: string[]
  /** Directories for `PATH`. */
  path: string[]
}

export interface Packages {
  /** Fetches the command's package unless it is kept. Undefined for a command that names none. */
  get(command: Named, tools: Tools | undefined, listeners: StartOptions): Promise<Kept | undefined>
  close(): Promise<void>
}

interface Fetch {
  recipe: Recipe
  /** Holds the attempts, and the link. */
  folder: string
  path: string[]
  tools: Tools | undefined
  listeners: Set<StartOptions>
}

export function createPackages(root: string, environment: Environment, launch: Launch): Packages {
  const underWay = new Map<string, { listeners: Set<StartOptions>; done: Promise<void> }>()
  const closing = new AbortController()

  async function install({ recipe, path, tools, listeners }: Fetch, attempt: string) {
    const directory = join(attempt, 'package')
    await mkdir(directory)
    const registries = createRegistries(tools !== undefined)
    const find = createFinder(directoriesIn(...path, environment.PATH), environment)
    const steps = await recipe.steps({ directory, environment, registries, find })
    const mask = createMask(registries.tied.map(({ value }) => value))
    const label = mask.text(recipe.label)
    const output = watchOutput((line) => {
      for (const listener of listeners) listener.onProgress?.(line)
    }, mask.text)
    const signal = limitedTo(FETCH_LIMIT_MS, closing.signal)
    output.add(`Fetching ${label}…`)

    for (const { files, signedIn, ...step } of steps) {
      const home = await mkdtemp(join(attempt, 'home-'))
      for (const [name, content] of Object.entries(files))
        await writeFile(join(home, name), content)
      const job = {
        ...step,
        env: { ...(!tools && pick(environment, PROXY_VARIABLES)), ...step.env },
        values: {},
        tied: signedIn ? registries.tied : [],
        mounts: [],
        own: [{ path: directory, writable: true }],
        reads: recipe.reads,
        path,
        allowHosts: ['*', ...registries.hosts],
        tools,
        home,
        cwd: home,
      }
      const onRefused = (target: string, reason: string) => output.add(`${target}: ${reason}`)
      const child = await launch(job, { signal, onRefused })
      signal.addEventListener('abort', child.stop)
      if (signal.aborted) void child.stop()
      child.stdin.end()
      const [{ code }] = await Promise.all([
        child.exited,
        output.read(child.stdout),
        output.read(child.stderr),
      ])
      signal.removeEventListener('abort', child.stop)
      await remove(home)
      if (signal.aborted)
        output.add(closing.signal.aborted ? 'workbench is stopping.' : 'It took over 15 minutes.')
      if (code !== 0) throw failed(`${label} could not be fetched:\n${output.end()}`)
    }
    await programIn(directory, recipe)
    output.add(`Fetched ${label}.`)
  }

  async function fetch(task: Fetch) {
    const { folder } = task
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await removeStale(folder)
    // A Python environment cannot be moved, so each attempt is made where it would stay.
    const attempt = await mkdtemp(join(folder, 'attempt-'))
    try {
      await install(task, attempt)
      await symlink(basename(attempt), join(folder, KEPT))
    } catch (error) {
      await remove(attempt)
      // Another workbench with the same directory was faster.
      if (codeOf(error) !== 'EEXIST') throw error
    }
  }

  function fetchOnce(task: Omit<Fetch, 'listeners'>, listener: StartOptions): Promise<void> {
    let shared = underWay.get(task.folder)
    if (!shared) {
      const listeners = new Set<StartOptions>()
      const done = fetch({ ...task, listeners }).finally(() => underWay.delete(task.folder))
      shared = { listeners, done }
      underWay.set(task.folder, shared)
    }
    const { listeners, done } = shared
    listeners.add(listener)
    listener.signal?.addEventListener('abort', () => listeners.delete(listener), { once: true })
    return done
  }

  return {
    async get({ command, args, env }, tools, listener) {
      const recipe = npxRecipe(command, args, env) ?? uvxRecipe(command, args, env)
      if (!recipe) return undefined
      const folder = join(root, await folderNameOf(recipe))
      const path = directoriesIn(isAbsolute(command) ? dirname(command) : '', env.PATH)
      if (!(await keptIn(folder))) await fetchOnce({ recipe, folder, path, tools }, listener)
      const directory = await keptIn(folder)
      if (!directory)
        throw failed(`The package in ${folder} was removed just after it was fetched.`)
      const { bin, program } = await programIn(directory, recipe)
      return { directory, program, args: recipe.args, path: [bin, ...path] }
    },

    async close() {
      closing.abort()
      await Promise.allSettled([...underWay.values()].map(({ done }) => done))
    },
  }
}

/** The package's name, for people, and a hash of all that decides what is installed. */
async function folderNameOf({ label, identity, reads }: Recipe): Promise<string> {
  const files = await Promise.all(reads.map(statOf))
  const versions = files.map((stats) => stats?.isFile() && stats.mtimeMs)
  const hash = createHash('sha256').update(JSON.stringify([identity, versions, process.arch]))
  const name = basename(label)
    .replace(/[^\w.]+/g, '-')
    .slice(0, 40)
  return `${name}-${hash.digest('hex').slice(0, 24)}`
}

async function keptIn(folder: string): Promise<string | undefined> {
  const attempt = await readlink(join(folder, KEPT)).catch(() => undefined)
  return attempt && join(folder, attempt, 'package')
}

async function programIn(directory: string, recipe: Recipe) {
  const { bin, name } = await recipe.locate(directory)
  const program = join(bin, basename(name))
  if (await statOf(program)) return { bin, program }
  // As in `npx -p some-package node server.js`.
  if (/^(node|sh|bash)$/.test(name)) return { bin, program: name }
  const names = (await readdir(bin).catch(() => [])).filter(
    (it) => !/^(de)?activate|^py(thon|doc)/.test(it),
  )
  throw failed(
    `The package has no program named ${name}. It has: ${names.slice(0, 20).join(', ') || 'none'}.`,
  )
}

/** Removes what a workbench that was killed left of its attempts. */
async function removeStale(folder: string) {
  for (const name of await readdir(folder)) {
    const changedAt = (await statOf(join(folder, name)))?.mtimeMs ?? Date.now()
    if (Date.now() - changedAt > 2 * FETCH_LIMIT_MS) await remove(join(folder, name))
  }
}

/** A failure to clean up must not hide the error that led to it. */
const remove = (path: string) => removeTree(path).catch(() => {})
