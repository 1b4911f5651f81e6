import { setTimeout as delay } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import type { SessionHost } from '@workbench/mcp-client'
import type { ServerProcess } from './process.ts'

/** So that one person's calls never leave the others with no room. */
const PERSON_SHARE = 0.75
/** Of one person's processes that run only to list. A first search may need dozens. */
const MAX_LISTING = 4
const WAIT_MS = { call: 5000, listing: 120_000 }
const POLL_MS = 50

/** The processes that run here, held to a limit. */
export interface Pool {
  readonly running: ReadonlySet<ServerProcess>
  /** Adds a process that is about to start. It stops an idle one to make room, or rejects. */
  admit(process: ServerProcess): Promise<void>
}

const isListing = ({ upstream }: SessionHost) => upstream.agentId === undefined

export function createPool(max: number): Pool {
  const running = new Set<ServerProcess>()
  /** The sessions for whose room a newcomer is waiting already. */
  const claimed = new WeakSet<SessionHost>()
  const maxPerPerson = Math.ceil(max * PERSON_SHARE)

  /** The sessions of which one must end before this one may start. Nothing if there is room. */
  function inTheWay(host: SessionHost): SessionHost[] | undefined {
    const all = [...running].map((it) => it.host)
    const own = all.filter(({ upstream }) => upstream.userId === host.upstream.userId)
    const listing = own.filter(isListing)
    if (isListing(host) && listing.length >= MAX_LISTING) return listing
    if (own.length >= maxPerPerson) return own
    return all.length >= max ? all : undefined
  }

  /**
   * One that is stopping anyway goes first, then one that only lists, since it has no state to lose,
   * and then the one longest unused. A listing would rather wait for another than cost an agent its state.
   */
  function choose(hosts: SessionHost[], newcomer: SessionHost): SessionHost | undefined {
    const free = hosts.filter((it) => !claimed.has(it))
    const idle = free.filter((it) => it.idleSince() !== undefined)
    const cheap = free.find(({ signal }) => signal.aborted) ?? idle.find(isListing)
    if (cheap || (isListing(newcomer) && hosts.some(isListing))) return cheap
    return idle.sort((a, b) => (a.idleSince() ?? 0) - (b.idleSince() ?? 0))[0]
  }

  return {
    running,

    async admit(process) {
      const { host } = process
      const giveUpAt = performance.now() + WAIT_MS[isListing(host) ? 'listing' : 'call']
      for (let others = inTheWay(host); others; others = inTheWay(host)) {
        host.signal.throwIfAborted()
        const chosen = choose(others, host)
        if (chosen) claimed.add(chosen)
        else if (performance.now() > giveUpAt) {
          const message = `${host.upstream.name} cannot start, since ${others.length} local servers are busy. Try again when a call has ended, or have an admin raise LOCAL_SERVERS_MAX.`
          throw new CodedError('RATE_LIMITED', message)
        }
        await (chosen?.close() ?? delay(POLL_MS))
      }
      running.add(process)
      void process.ended.then(() => running.delete(process))
    },
  }
}
