import { basename, dirname, join, relative, sep } from 'node:path'
import { text } from 'node:stream/consumers'
import { createKeyedQueue, limitedTo } from '@workbench/common'
import { failed } from '../errors.ts'
import { isWithin, readStart, trace } from '../files/paths.ts'
import type { Job, Launch } from '../launch.ts'
import type { Kept } from './packages.ts'

/** A file in the copy, which names the fetch that the copy was made from. */
const STAMP = '.copied-from'
const COPY_LIMIT_MS = 120_000

/**
 * Makes `to` like the `node_modules` at `from`, with one package copied and the rest linked. Files
 * that the server has added to an earlier copy stay.
 */
const COPY = `
const fs = require('node:fs')
const { dirname, join } = require('node:path')
const [from, to, name] = process.argv.slice(1)
const remove = (path) => fs.rmSync(join(to, path), { recursive: true, force: true })
const link = (path) => fs.symlinkSync(join(from, path), join(to, path), 'junction')
const nested = join(name, 'node_modules')
const parents = new Set(['.', dirname(name)])
const isLinked = (path) => path !== name && !parents.has(path) && !path.startsWith('.')
for (const parent of parents) {
  const entriesIn = (root) => fs.readdirSync(join(root, parent)).map((it) => join(parent, it))
  fs.mkdirSync(join(to, parent), { recursive: true })
  for (const path of ['.bin', nested, ...entriesIn(to).filter(isLinked)]) remove(path)
  for (const path of entriesIn(from).filter(isLinked)) link(path)
}
const filter = (path) => path !== join(from, nested)
const options = { recursive: true, verbatimSymlinks: true, mode: fs.constants.COPYFILE_FICLONE, filter }
for (const path of ['.bin', name]) fs.cpSync(join(from, path), join(to, path), options)
if (fs.existsSync(join(from, nested))) link(nested)
fs.writeFileSync(join(to, '${STAMP}'), from)`

/** Gives the program to run in place of a fetched package's own. */
export type PrivateCopy = (kept: Kept, job: Job, signal?: AbortSignal) => Promise<string>

/**
 * Some npm servers keep their data beside their code, as server-memory does. A fetched package is
 * shared by everyone who uses the server, so each home gets a copy of its own to run.
 */
export function createPrivateCopy(launch: Launch): PrivateCopy {
  const copying = createKeyedQueue()

  /** The server can put links in its home, so the copy is made from inside its sandbox. */
  async function copy(job: Job, args: string[], signal: AbortSignal) {
    const command = { command: process.execPath, args: ['-e', COPY, ...args], cwd: job.home }
    const child = await launch(
      { ...job, ...command, env: {}, values: {}, tied: [], mounts: [], path: [] },
      { signal },
    )
    signal.addEventListener('abort', child.stop)
    if (signal.aborted) void child.stop()
    const [errors, { code }] = await Promise.all([text(child.stderr), child.exited])
    signal.removeEventListener('abort', child.stop)
    const reason = /^\w*Error.*/m.exec(errors)?.[0] ?? errors.slice(-500)
    if (code !== 0) throw failed(`Its package could not be copied into its home. ${reason}`)
  }

  return async ({ directory, program }, job, signal = new AbortController().signal) => {
    const from = join(directory, 'node_modules')
    if (dirname(program) !== join(from, '.bin')) return program
    const [{ real }, modules] = await Promise.all([trace(program), trace(from)])
    if (!isWithin(real, modules.real)) return program
    const parts = relative(modules.real, real).split(sep)
    const name = join(...parts.slice(0, parts[0]?.startsWith('@') ? 2 : 1))
    const to = join(job.home, '.packages', name, 'node_modules')
    await copying.run(to, async () => {
      if ((await readStart(join(to, STAMP))) === from) return
      await copy(job, [from, to, name], limitedTo(COPY_LIMIT_MS, signal))
    })
    return join(to, '.bin', basename(program))
  }
}
