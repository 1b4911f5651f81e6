import { existsSync } from 'node:fs'
import { mkdir, stat } from 'node:fs/promises'
import { delimiter, isAbsolute, join } from 'node:path'
import type { Writable } from 'node:stream'
import { failed, invalid } from './errors.ts'
import { spawnTree } from './process-tree.ts'
import type { Command, Runner, RunnerOptions } from './types.ts'

export function createRunner({ hidden, environment }: RunnerOptions): Runner {
  const PATH = environment.PATH ?? '/usr/bin:/bin'
  const find = (name: string) =>
    (name.includes('/') ? [name] : PATH.split(delimiter).map((dir) => join(dir, name))).find(
      (path) => existsSync(path),
    )
  const whyNotConfined = async () => (find('bwrap') ? undefined : 'Install bubblewrap.')

  async function start(command: Command) {
    const { home, cwd = home, secrets } = command
    const file = find(command.command)
    if (!file) throw failed(`The command "${command.command}" was not found.`)
    await mkdir(home, { recursive: true, mode: 0o700 })
    const values = Object.fromEntries(secrets.map(({ name, value }) => [name, value]))
    const fill = (text: string) => text.replace(/\$\{(\w+)\}/g, (all, name) => values[name] ?? all)
    const given = Object.entries(command.env).map(([name, value]) => [name, fill(value)])
    const env: Record<string, string> = {
      PATH,
      HOME: home,
      ...Object.fromEntries(given),
      ...values,
    }
    const args = command.args.map(fill)
    if (!command.confined) return (await spawnTree(file, args, { env, cwd })).child

    const reason = await whyNotConfined()
    if (reason) throw failed(reason)
    const options = [
      ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
      ...['/usr', '/bin', '/lib', '/lib64'].flatMap((path) => ['--ro-bind-try', path, path]),
      ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
      ...command.mounts.flatMap(({ path, writable }) => [
        writable ? '--bind' : '--ro-bind',
        path,
        path,
      ]),
      ...(await Promise.all(hidden.map(cover))).flat(),
      ...['--bind', home, home, '--chdir', cwd],
      ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair]),
    ]
    if (options.some((option) => option.includes('\0'))) throw failed('A value holds a NUL.')
    const tree = await spawnTree(find('bwrap') as string, ['--args', '3', '--', file, ...args], {
      env: {},
      cwd: '/',
      extra: ['pipe'],
      contained: true,
    })
    ;(tree.process.stdio[3] as Writable).end(`${options.join('\0')}\0`)
    return tree.child
  }

  return {
    whyNotConfined,
    async checkMount({ path }) {
      if (!isAbsolute(path) || !existsSync(path)) throw invalid(`${path} does not exist.`)
    },
    async fetchPackage() {},
    start,
    async close() {},
  }
}

async function cover(path: string) {
  const found = await stat(path).catch(() => undefined)
  if (!found) return []
  return found.isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path]
}
