import { mkdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { startSandbox, type Tools } from './bubblewrap.ts'
import { failed } from './errors.ts'
import { isWithin, statOf, trace } from './files/paths.ts'
import { createFinder, directoriesIn, SYSTEM_PATH } from './files/programs.ts'
import { runtimeOf } from './files/runtime.ts'
import { mountOptions } from './files/view.ts'
import type { TiedSecret } from './placeholders.ts'
import { spawnTree } from './process-tree.ts'
import { CA_VARIABLES, trustOf } from './trust.ts'
import type { Child, Environment, Mount, RunnerOptions, StartOptions } from './types.ts'

/** All that an unconfined command gets of workbench's environment, besides `PATH`. */
const INHERITED = ['LANG', 'TZ', 'USER', 'TMPDIR', 'TEMP', 'SystemRoot', ...CA_VARIABLES]

/** One process to start: a server, or a step in fetching its package. */
export interface Job {
  command: string
  /** As an admin wrote them. These choose what the sandbox shows, which a member's secret must not. */
  args: string[]
  env: Record<string, string>
  /** Each replaces `${NAME}`, and is a variable too. */
  values: Record<string, string>
  tied: TiedSecret[]
  mounts: Mount[]
  /** A fetched package's directory. */
  own: Mount[]
  /** Further files that it reads, and programs that it may run. */
  reads: string[]
  runs: string[]
  /** Directories in which to look for programs first. */
  path: string[]
  allowHosts: string[]
  /** Undefined runs it unconfined. */
  tools: Tools | undefined
  home: string
  cwd: string
}

export type Launch = (job: Job, options: StartOptions) => Promise<Child>

export function createLaunch({ hidden, environment, egress }: RunnerOptions): Launch {
  return async (job, { signal, onRefused }) => {
    const { tools, home, cwd, values } = job
    await mkdir(home, { recursive: true, mode: 0o700 })
    if (!(await statOf(cwd))?.isDirectory())
      throw failed(`The working directory ${cwd} does not exist.`)

    const searched = directoriesIn(
      ...job.path,
      job.env.PATH,
      environment.PATH,
      dirname(process.execPath),
    )
    const find = createFinder(searched, environment, cwd)
    const program = await find(job.command)
    if (!program) throw failed(await whyNotFound(job.command))
    const fill = (text: string) =>
      text.replace(/\$\{([^}]+)\}/g, (all, name) =>
        Object.hasOwn(values, name) ? `${values[name]}` : all,
      )
    const args = job.args.map(fill)
    const given: Record<string, string> = {
      ...Object.fromEntries(Object.entries(job.env).map(([name, value]) => [name, fill(value)])),
      ...values,
    }

    const realOf = async (path: string) => (await trace(path)).real
    const personalHome = await realOf(environment.HOME || homedir())
    const own = [{ path: home, writable: true }, ...job.own]
    const changeable = [...own, ...job.mounts.filter((mount) => mount.writable)]
    const others = await Promise.all(['node', ...job.runs].map(find))
    const runtime = await runtimeOf({
      programs: [program, ...others.filter((other) => other !== undefined)],
      args: job.args,
      cwd,
      find,
      personalHome,
      untrusted: await Promise.all(changeable.map(({ path }) => realOf(path))),
    })
    const pathWith = (rest: string[]) =>
      directoriesIn(...job.path, given.PATH, ...runtime.directories, ...rest).join(delimiter)
    // Python looks for a person's own packages under HOME, which is another directory here.
    const userBase = join(personalHome, '.local')
    const base: Record<string, string> = { HOME: home }
    if (isWithin(program, userBase)) base.PYTHONUSERBASE = userBase

    if (!tools) {
      signal?.throwIfAborted()
      const env = { ...pick(environment, INHERITED), ...base, ...given, PATH: pathWith(searched) }
      return (await spawnTree(program, args, { env, cwd })).child
    }

    const view = {
      mounts: job.mounts,
      own,
      runtime: [...runtime.files, ...(await Promise.all(job.reads.map(trace)))],
      hidden,
      personalHome,
    }
    const [{ openNetwork }, trust, options] = await Promise.all([
      import('./network/network.ts'),
      trustOf(environment, job.env),
      mountOptions({ ...view, cwd }),
    ])
    const network = await openNetwork({
      allowHosts: job.allowHosts,
      tied: job.tied,
      settings: [
        ...Object.entries(given),
        ...args.map((arg, at): [string, string] => [args[at - 1] ?? '', arg]),
      ],
      takesAddresses: tools.ip !== undefined,
      trust,
      egress,
      onRefused,
    })
    try {
      signal?.throwIfAborted()
      const child = await startSandbox(tools, {
        argv: [program, ...args],
        env: {
          LANG: 'C.UTF-8',
          ...base,
          ...network.proxyVariables,
          ...given,
          ...network.trustVariables,
          PATH: pathWith(SYSTEM_PATH),
        },
        home,
        cwd,
        mountOptions: options,
        files: network.files,
        ports: network.ports,
        onSocket: network.adopt,
      })
      void child.exited.then(network.close)
      return child
    } catch (error) {
      network.close()
      throw error
    }
  }
}

export function pick(environment: Environment, names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => (environment[name] ? [[name, environment[name]]] : [])),
  )
}

async function whyNotFound(command: string): Promise<string> {
  if (command.includes('/') && (await statOf(command))) {
    return `${command} is not an executable file. Put its interpreter first, or run chmod +x on it.`
  }
  const advice = /\s/.test(command)
    ? 'Give the program alone, and each argument apart.'
    : 'Install it where workbench runs, or give its whole path.'
  return `The command "${command}" was not found. ${advice}`
}
