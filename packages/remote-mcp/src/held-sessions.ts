import type { SessionHost, Upstream } from '@workbench/mcp-client'

/** For one person in one process. Sessions that only list are counted apart from those of agents. */
const MAX_SESSIONS = 64
const SWEEP_MS = 60_000

export interface HeldOptions {
  maxSessions?: number
  sweepMs?: number
  /** False once the server or the account has been removed or changed, by any process. It never rejects. */
  isCurrent(upstream: Upstream): Promise<boolean>
}

/** A session may stay open for hours, so this ends those that are too many or no longer wanted. */
export interface HeldSessions {
  /** Counts a session from now until it closes, and makes room for it. */
  add(host: SessionHost): void
  /** Marks a session in which the server keeps state, so that others make room first. */
  keep(host: SessionHost): void
  /** The sessions of a person's agents in which the server keeps state. */
  keptFor(userId: string): SessionHost[]
  close(): void
}

export function createHeldSessions(options: HeldOptions): HeldSessions {
  const { maxSessions = MAX_SESSIONS, sweepMs = SWEEP_MS, isCurrent } = options
  const groups = new Map<string, Set<SessionHost>>()
  const stateful = new WeakSet<SessionHost>()

  async function sweep() {
    for (const group of [...groups.values()]) {
      for (const host of [...group]) {
        const isWanted = await isCurrent(host.upstream)
        if (!isWanted && host.idleSince() !== undefined) void host.close()
      }
      await new Promise(setImmediate)
    }
  }
  const timer = setInterval(sweep, sweepMs).unref()

  /** Sessions in use stay. A person's calls are limited, so those cannot grow without end. */
  function makeRoom(group: Set<SessionHost>) {
    const idle = [...group]
      .filter((host) => host.idleSince() !== undefined)
      .sort(
        (one, other) =>
          Number(stateful.has(one)) - Number(stateful.has(other)) ||
          Number(one.idleSince()) - Number(other.idleSince()),
      )
    for (const host of idle.slice(0, group.size - maxSessions + 1)) void host.close()
  }

  return {
    add(host) {
      if (host.signal.aborted) return
      const { userId, agentId } = host.upstream
      const key = agentId === undefined ? `${userId} listing` : userId
      const group = groups.get(key) ?? new Set()
      if (group.size >= maxSessions) makeRoom(group)
      groups.set(key, group.add(host))
      host.signal.addEventListener('abort', () => {
        group.delete(host)
        if (group.size === 0) groups.delete(key)
      })
    },
    keep: (host) => void stateful.add(host),
    keptFor: (userId) => [...(groups.get(userId) ?? [])].filter((host) => stateful.has(host)),
    close: () => clearInterval(timer),
  }
}
