import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { messageOf, randomId, within } from '@workbench/common'
import { failed } from './errors.ts'
import type { Child } from './types.ts'

/** How long a command has to end by itself after its input closes, and again after TERM. */
const GRACE_MS = 1000
const MARK = 'WORKBENCH_PROCESS'

/**
 * A parent that is killed can clean nothing up, but the system closes its pipes. So this script
 * reads process groups until its input ends, and then kills them. A descendant that left its group
 * is found by the mark in its environment, where the system has /proc.
 */
const WATCHDOG = `
while read -r group; do groups="$groups -$group"; done
kill -s KILL -- $groups
while [ -n "$1" ] && [ $((round += 1)) -le 20 ]; do
  found=$(grep -lsF "$1" /proc/[0-9]*/environ)
  [ -n "$found" ] || break
  for file in $found; do file=\${file%/environ}; kill -s KILL "\${file#/proc/}"; done
done`

export type Extra = 'pipe' | 'ipc' | 'ignore'

export interface TreeOptions {
  env: Record<string, string>
  cwd: string
  /** File descriptors from 3 on. */
  extra?: Extra[]
  /** The tree has a PID namespace, which no descendant can leave, so it needs no mark. */
  contained?: boolean
}

export interface Tree {
  child: Child
  process: ChildProcess
  /** Names the process group that the command itself is in, if that is not the first process's. */
  setGroup(group: number): void
}

/** Starts a program whose descendants all end when it does, or when this process does. */
export async function spawnTree(file: string, args: string[], options: TreeOptions): Promise<Tree> {
  const { cwd, extra = [], contained } = options
  const id = randomId('process')
  const cannotStart = (error: unknown) => failed(`${file} could not start: ${messageOf(error)}.`)
  const watchdog = await startWatchdog(contained ? '' : `${MARK}=${id}`).catch((error) => {
    throw cannotStart(error)
  })

  let started: ChildProcess
  try {
    const env = contained ? options.env : { ...options.env, [MARK]: id }
    const stdio = ['pipe' as const, 'pipe' as const, 'pipe' as const, ...extra]
    started = spawn(file, args, { env, cwd, stdio, detached: watchdog !== undefined })
    if (started.pid) watchdog?.add(started.pid)
    await once(started, 'spawn')
  } catch (error) {
    await watchdog?.killAll()
    throw cannotStart(error)
  }

  const pid = started.pid as number
  let group = pid
  // A write to a command that has ended fails, and `exited` already reports that.
  for (const stream of started.stdio) stream?.on('error', () => {})
  const exited = new Promise<Awaited<Child['exited']>>((resolve) => {
    started.once('exit', async (code, signal) => {
      await watchdog?.killAll()
      resolve({ code, signal })
    })
  })
  const endsInTime = () => within(GRACE_MS, exited).catch(() => undefined)

  async function stop() {
    started.stdin?.end()
    if (await endsInTime()) return
    try {
      process.kill(watchdog ? -group : pid, 'SIGTERM')
    } catch {
      // It ended just now.
    }
    if (await endsInTime()) return
    started.kill('SIGKILL')
    await exited
  }

  const [stdin, stdout, stderr] = started.stdio as unknown as [Writable, Readable, Readable]
  return {
    child: { pid, stdin, stdout, stderr, exited, stop },
    process: started,
    setGroup(inner) {
      group = inner
      watchdog?.add(inner)
    },
  }
}

/** Windows has no process groups. There Node puts its children in a job that ends with it. */
async function startWatchdog(mark: string) {
  if (process.platform === 'win32') return undefined
  const shell = spawn('/bin/sh', ['-c', WATCHDOG, 'workbench-watchdog', mark], {
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
    cwd: '/',
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  await once(shell, 'spawn')
  const ended = once(shell, 'exit')
  shell.stdin.on('error', () => {})
  return {
    add: (group: number) => shell.stdin.write(`${group}\n`),
    async killAll() {
      shell.stdin.end()
      await ended
    },
  }
}
