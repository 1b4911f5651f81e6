import { setTimeout as delay } from 'node:timers/promises'
import { CodedError, type Logger, messageOf } from '@workbench/common'
import type { Command, Runner } from '@workbench/confine'
import {
  type Link,
  type ServerStates,
  type SessionHost,
  sessionKeyOf,
  type Upstream,
} from '@workbench/mcp-client'
import { LRUCache } from 'lru-cache'
import type { LocalServer } from '../spec.ts'
import { createPool } from './pool.ts'
import { ServerProcess } from './process.ts'

/** A process that has run this long was not in a loop of crashes. */
const STEADY_MS = 60_000
const MAX_BACK_OFF_MS = 60_000
/** A call waits out a back-off up to this long, and is refused during a longer one. */
const WORTH_WAITING_MS = 2000

export interface LocalUpstream extends Upstream {
  server: LocalServer
  account?: string
  /** Made only when a process starts. */
  launch(): { command: Command; secrets: string[] }
}

export const upstreamOf = ({ host }: ServerProcess) => host.upstream as LocalUpstream

/** How one person's latest process of one server ended. */
export interface LastRun {
  /** The upstream's revision. With other secrets, a server may well start. */
  of?: string
  endedAt?: number
  log?: string
  /** The error, unless workbench stopped it. */
  error?: string
  failedToStart?: boolean
  /** How many in a row have failed. */
  failures?: number
}

export interface SupervisorOptions {
  runner: Runner
  lastRuns: ServerStates<LastRun>
  maxProcesses: number
  startMs: number
  log: Pick<Logger, 'warn'>
}

/** Starts processes, with a back-off after failures, and stores how each one ended. */
export interface Supervisor {
  readonly running: ReadonlySet<ServerProcess>
  open(host: SessionHost): Promise<Link>
  /** Resolves when what has ended so far is stored. */
  settled(): Promise<unknown>
}

/** The first crash is followed by no wait, and then each doubles it. */
export const retryAtOf = ({ endedAt = 0, failures = 0 }: LastRun) =>
  failures < 2 ? 0 : endedAt + Math.min(250 * 2 ** failures, MAX_BACK_OFF_MS)

export function createSupervisor(options: SupervisorOptions): Supervisor {
  const { runner, lastRuns, startMs, log } = options
  const pool = createPool(options.maxProcesses)
  const answered = new LRUCache<string, true>({ max: 10_000 })
  let storing: Promise<unknown> = Promise.resolve()

  async function backOff(upstream: LocalUpstream): Promise<LastRun> {
    await storing
    const last = await lastRuns.get(upstream)
    if (last.of !== upstream.revision) return {}
    const waitMs = retryAtOf(last) - Date.now()
    if (waitMs > WORTH_WAITING_MS) {
      const retryAfter = Math.ceil(waitMs / 1000)
      const message = `${upstream.name} has failed ${last.failures} times in a row, and will not be started for ${retryAfter} s. Last time: ${last.error}`
      throw new CodedError('SERVER_FAILED', message, { details: { retryAfter } })
    }
    if (waitMs > 0) await delay(waitMs)
    return last
  }

  function store(upstream: LocalUpstream, run: LastRun) {
    storing = storing
      .then(() => lastRuns.update(upstream, run))
      .catch((error) => {
        log.warn({ server: upstream.name, reason: messageOf(error) }, 'A log was not stored')
      })
  }

  function storeEnd(process: ServerProcess, { failures = 0 }: LastRun) {
    const upstream = upstreamOf(process)
    const hasFailed = process.fault !== undefined
    // A listing that went well says nothing new, and its log would replace a more useful one.
    if (!hasFailed && upstream.agentId === undefined) return
    const endedAt = Date.now()
    const earlier = endedAt - process.startedAt < STEADY_MS ? failures : 0
    store(upstream, {
      of: upstream.revision,
      endedAt,
      log: process.log.end(),
      error: hasFailed ? process.error().message : undefined,
      failedToStart: hasFailed && process.state !== 'running',
      failures: hasFailed ? earlier + 1 : 0,
    })
  }

  /** For a new process: true at its first result, if an earlier one has given this agent results. */
  function stateLostOf(upstream: Upstream) {
    const key = sessionKeyOf(upstream)
    let isFirst = true
    return () => {
      if (!isFirst) return false
      isFirst = false
      const hadAnother = answered.has(key)
      answered.set(key, true)
      return hadAnother
    }
  }

  return {
    running: pool.running,
    settled: () => storing,

    async open(host) {
      const upstream = host.upstream as LocalUpstream
      const last = await backOff(upstream)
      const process = new ServerProcess({ ...upstream.launch(), runner, host, startMs })
      await pool.admit(process)
      void process.ended.then(() => storeEnd(process, last))
      // Whoever gets the error may ask for the server's health next.
      const link = await process.open().catch((error) => storing.then(() => Promise.reject(error)))
      if (last.failedToStart) store(upstream, { failedToStart: false })
      return { ...link, takeStateLost: stateLostOf(upstream) }
    },
  }
}
