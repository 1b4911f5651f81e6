import { type Clock, type Leases, type Records, randomId, withLease } from '@workbench/common'
import { secretSlots } from '../run/placeholders.ts'
import type { RunResult } from '../run/types.ts'
import { createRunLog } from './run-log.ts'
import type {
  Bindings,
  Cooldown,
  CooldownRecord,
  Hold,
  RunOwner,
  RunReport,
  StoredRun,
  TurnRequest,
} from './types.ts'

export const COOLDOWN_MS = 10 * 60_000
const LEASE_MS = 10_000

/** The wait after a run that found the site down. It doubles with each such run in a row. */
const OUTAGE_MS = { first: 5000, longest: 60_000 }

const MESSAGES = {
  INTERRUPTED: 'The run was cut short before it could finish. Connect by hand.',
  RETRY_REJECTED: 'The login seemed to work, but the site refused its session. Connect by hand.',
  OTHER_IDENTITY:
    'The recipe logged in as another site user, so its session was not used. Check the bindings, or connect by hand.',
  SESSION_ENDED: 'The site ended the new session within minutes of the login. Connect by hand.',
}

export interface CooldownOptions {
  records: Records<CooldownRecord>
  leases: Leases
  now?: Clock
}

export function createCooldown({ records, leases, now = Date.now }: CooldownOptions): Cooldown {
  const log = createRunLog(records)

  /** A live run keeps its window's lease, so one that is `running` without it has died. */
  async function currentRuns(userId: string): Promise<StoredRun[]> {
    const runs = await log.read(userId)
    const running = runs.filter(({ report }) => report.outcome === 'running')
    for (const { window } of running) {
      const lease = await leases.acquire(windowLease(userId, window), LEASE_MS)
      if (lease) await markInterrupted(userId, window).finally(() => lease.release())
    }
    return running.length > 0 ? log.read(userId) : runs
  }

  function markInterrupted(userId: string, window: string) {
    return log.amend(userId, (run) => {
      if (run.window !== window || run.report.outcome !== 'running') return undefined
      return { report: failed(run.report, 'INTERRUPTED') }
    })
  }

  async function holdOn(owner: RunOwner, bindings: Bindings = {}): Promise<Hold | undefined> {
    const open = (await currentRuns(owner.userId)).filter(({ until }) => until > now())
    const holds = open.flatMap(({ window, until, typedEntries, report }): Hold[] => {
      if (window === windowOf(owner)) return [{ until, run: report }]
      const entry = Object.values(bindings).find((name) => typedEntries.includes(name))
      return entry && report.outcome !== 'succeeded' ? [{ until, run: report, entry }] : []
    })
    return holds.sort((a, b) => b.until - a.until)[0]
  }

  async function record(request: TurnRequest, run: () => Promise<RunResult>) {
    const { userId, integration, account, recipe, bindings } = request
    const [id, window, startedAt] = [randomId('run'), windowOf(request), now()]
    const report: RunReport = { integration, account, startedAt, outcome: 'running' }
    const typedEntries = entriesOf(secretSlots(recipe), bindings)
    const before = (await log.read(userId)).find((stored) => stored.window === window)
    await log.add(userId, { id, window, until: startedAt + COOLDOWN_MS, typedEntries, report })

    // If `run` throws, the record stays as a crash would leave it.
    const result = await run()
    const ending = {
      typedEntries: entriesOf(result.typedSecrets, bindings),
      report: { ...report, ...outcomeOf(result) },
    }
    await log.amend(userId, (stored) => {
      if (stored.id !== id) return undefined
      if (!isOutage(result)) return ending
      const earlier = before?.outages ?? 0
      const waitMs = Math.min(OUTAGE_MS.first * 2 ** earlier, OUTAGE_MS.longest)
      return { ...ending, outages: earlier + 1, until: Math.min(stored.until, now() + waitMs) }
    })
    return result
  }

  return {
    holdOn,

    withTurn(request, work) {
      const { userId, recipe, bindings } = request
      const window = windowOf(request)
      // Everyone takes leases in the same order, so that no two wait for each other.
      const entries = entriesOf(secretSlots(recipe), bindings).sort()
      const names = [windowLease(userId, window), ...entries.map((it) => entryLease(userId, it))]

      return withLeases(leases, names, request.signal, async (signal) => {
        await markInterrupted(userId, window)
        const held = await holdOn(request, bindings)
        if (held) return { held }
        return { value: await work({ signal, record: (run) => record(request, run) }) }
      })
    },

    failAfterAll: (owner, reason) =>
      log.amend(owner.userId, (run) => {
        const applies = isOf(owner, run) && run.report.outcome === 'succeeded' && run.until > now()
        return applies ? { report: failed(run.report, reason) } : undefined
      }),

    async clear(owner, bindings = {}) {
      const released = Object.values(bindings)
      await log.amend(owner.userId, (run) => {
        if (run.window === windowOf(owner)) return { until: 0 }
        // A successful run blocks no other recipe, but `failAfterAll` needs to know what it typed.
        if (run.report.outcome === 'succeeded') return undefined
        return { typedEntries: run.typedEntries.filter((entry) => !released.includes(entry)) }
      })
    },

    latest: async (owner) =>
      (await currentRuns(owner.userId)).find((run) => isOf(owner, run))?.report,
  }
}

function windowOf({ integration, account, importOnly }: RunOwner): string {
  return JSON.stringify(importOnly ? [integration] : [integration, account])
}

const windowLease = (userId: string, window: string) => `recipe-window:${userId}:${window}`
const entryLease = (userId: string, entry: string) => `recipe-entry:${userId}:${entry}`

function isOf(owner: RunOwner, run: StoredRun): boolean {
  return run.window === windowOf(owner) && run.report.account === owner.account
}

function entriesOf(slots: string[], bindings: Bindings): string[] {
  const bound = Object.entries(bindings).filter(([slot]) => slots.includes(slot))
  return [...new Set(bound.map(([, entry]) => entry))]
}

/** The site saw no attempt to log in, so trying again soon cannot lock an account. */
function isOutage(result: RunResult): boolean {
  if (result.ok || !result.typedNothing) return false
  return result.reason === 'SITE_UNAVAILABLE' || result.reason === 'NAVIGATION_FAILED'
}

function outcomeOf(result: RunResult): Partial<RunReport> {
  if (result.ok) return { outcome: 'succeeded' }
  return { outcome: 'failed', step: result.step, reason: result.reason, message: result.message }
}

function failed(report: RunReport, reason: keyof typeof MESSAGES): RunReport {
  return { ...report, outcome: 'failed', reason, message: MESSAGES[reason] }
}

/** `work` gets a signal that aborts when any of the leases is lost. */
function withLeases<T>(
  leases: Leases,
  names: string[],
  signal: AbortSignal | undefined,
  work: (lost: AbortSignal) => Promise<T>,
  lost: AbortSignal[] = [],
): Promise<T> {
  const [name, ...rest] = names
  if (name === undefined) return work(AbortSignal.any(lost))
  return withLease(leases, name, { ttlMs: LEASE_MS, signal }, (lostThis) =>
    withLeases(leases, rest, signal, work, [...lost, lostThis]),
  )
}
