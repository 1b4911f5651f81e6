import { type Blocklist, createBlocklist, parseDomain } from '@workbench/cdp-guard'
import { type Actor, CodedError, createCache, type Emit, type Records } from '@workbench/common'

const ID = 'all'
export const MAX_BLOCKED_DOMAINS = 5000
// A change must take effect within a second, and an open browser asks four times a second.
const TTL_MS = 250

export interface BlockedDomainsChange {
  action: 'domains.blocked' | 'domains.unblocked'
  domains: string[]
}

/** The domains that an admin has closed to every browser. Each covers its subdomains. */
export interface BlockedDomains {
  list(): Promise<string[]>
  /** Takes domains or addresses as a person types them. One bad entry refuses them all. */
  block(entries: string[], actor: Actor): Promise<void>
  unblock(entry: string, actor: Actor): Promise<void>
  /** At most a quarter of a second old, and the same object until the domains change. */
  blocklist(): Promise<Blocklist>
}

interface Options {
  records: Records<string[]>
  emit: Emit<BlockedDomainsChange>
}

export function createBlockedDomains({ records, emit }: Options): BlockedDomains {
  const cache = createCache<Blocklist>({ ttlMs: TTL_MS })
  const list = async () => (await records.get(ID)) ?? []
  let latest = { text: '', blocklist: createBlocklist([]) }

  async function load() {
    const domains = await list()
    const text = domains.join()
    if (text !== latest.text) latest = { text, blocklist: createBlocklist(domains) }
    return latest.blocklist
  }

  return {
    list,
    blocklist: async () => (await cache.get(ID, load)) ?? latest.blocklist,

    async block(entries, actor) {
      const wanted = [...new Set(entries.map(parseDomain))]
      let domains: string[] = []
      await records.add(ID, [])
      await records.update(ID, (stored) => {
        const known = new Set(stored)
        domains = wanted.filter((domain) => !known.has(domain))
        if (stored.length + domains.length > MAX_BLOCKED_DOMAINS) {
          const message = `At most ${MAX_BLOCKED_DOMAINS} domains can be blocked. Unblock some first.`
          throw new CodedError('INVALID_REQUEST', message)
        }
        return [...stored, ...domains].sort()
      })
      cache.clear()
      if (domains.length > 0) await emit(actor, { action: 'domains.blocked', domains })
    },

    async unblock(entry, actor) {
      const domain = parseDomain(entry)
      const left = await records.update(ID, (stored) =>
        stored.includes(domain) ? stored.filter((other) => other !== domain) : undefined,
      )
      if (!left) throw new CodedError('NOT_FOUND', `${domain} is not among the blocked domains.`)
      cache.clear()
      await emit(actor, { action: 'domains.unblocked', domains: [domain] })
    },
  }
}
