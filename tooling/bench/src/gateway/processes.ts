import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { freePort } from '@workbench/fixtures/http'
import { openConnection } from './connection.ts'

const MICROS_PER_TICK = 10_000
const READY_MS = 60_000

export interface Started {
  pid: number
  port: number
}

export function cpuMicros(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? []
  const [user, system] = fields.slice(11)
  return (Number(user) + Number(system)) * MICROS_PER_TICK
}

export function residentMb(pid: number): number {
  const kib = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]
  return (Number(kib) * 1024) / 1e6
}

/** Starts Node. The process ends with this one at the latest. */
export function startNode(args: string[], options?: SpawnOptions): ChildProcess {
  const child = spawn(process.execPath, args, { stdio: 'ignore', ...options })
  process.prependListener('exit', () => child.kill('SIGKILL'))
  return child
}

/** Repeats `attempt` until it succeeds, and fails as it did if that takes too long. */
export async function whenReady<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + READY_MS
  while (true) {
    try {
      return await attempt()
    } catch (error) {
      if (performance.now() > deadline) throw error
      await sleep(50)
    }
  }
}

/** Runs a file of `servers/`, which takes its port as its first argument. */
export async function startScript(name: string, ...args: string[]): Promise<Started> {
  const port = await freePort()
  const file = fileURLToPath(new URL(`servers/${name}`, import.meta.url))
  const child = startNode(['--import', 'jiti/register', file, String(port), ...args], {
    stdio: 'inherit',
  })
  await whenReady(async () => (await openConnection(port)).close())
  return { pid: Number(child.pid), port }
}
