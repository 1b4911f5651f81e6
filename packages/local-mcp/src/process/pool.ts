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

  /** One that only lists goes first, since it has no state to lose. Then the one longest unused. */
  function choose(hosts: SessionHost[]): SessionHost | undefined {
    if (hosts.some(({ signal }) => signal.aborted)) return undefined
    const idle = hosts.filter((it) => it.idleSince() !== undefined)
    const listing = hosts.filter(isListing)
    if (listing.length > 0) return listing.find((it) => idle.includes(it))
    return idle.sort((a, b) => (a.idleSince() ?? 0) - (b.idleSince() ?? 0))[0]
  }

  return {
    running,

    async admit(process) {
      const { host } = process
      const giveUpAt = performance.now() + WAIT_MS[isListing(host) ? 'listing' : 'call']
      for (let others = inTheWay(host); others; others = inTheWay(host)) {
        if (performance.now() > giveUpAt) {
          const message = `${host.upstream.name} cannot start, since ${others.length} local servers are busy. Try again when a call has ended, or have an admin raise LOCAL_SERVERS_MAX.`
          throw new CodedError('RATE_LIMITED', message)
        }
        await (choose(others)?.close() ?? delay(POLL_MS))
        host.signal.throwIfAborted()
      }
      running.add(process)
      void process.ended.then(() => running.delete(process))
    },
  }
}
