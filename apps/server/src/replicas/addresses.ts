import { denyOwn, type Never } from '@workbench/cdp-guard'
import { type Clock, type Logger, messageOf, type Records } from '@workbench/common'

const REFRESH_MS = 60_000
const LISTED_MS = 10 * 60_000

/** When each address drops off the list. */
export type Listing = Record<string, number>

interface Options {
  records: Records<Listing>
  url: string
  log: Logger
  now: Clock
}

/** Keeps this replica's address in a shared list, and reads those of all that have run lately. */
export function listReplica({ records, url, log, now }: Options) {
  const current = (listing: Listing) => Object.entries(listing).filter(([, until]) => until > now())

  async function announce() {
    try {
      await records.add('all', {})
      await records.update('all', (listing) => ({
        ...Object.fromEntries(current(listing)),
        [url]: now() + LISTED_MS,
      }))
    } catch (error) {
      log.warn({ reason: messageOf(error) }, 'This replica could not list its address')
    }
  }

  let announcing = announce()
  const refresh = setInterval(() => {
    announcing = announce()
  }, REFRESH_MS).unref()

  return {
    urls: async () => current((await records.get('all')) ?? {}).map(([listed]) => listed),
    async close() {
      clearInterval(refresh)
      await announcing
    },
  }
}

/** Closes this server's own addresses to the browser, and those of every other replica. */
export function denyReplicas(
  replicas: { urls(): Promise<string[]> },
  own: { ports: number[]; urls: string[] },
): Never {
  // `denyOwn` caches what the names resolve to, so it is made anew only when the list changes.
  let latest = { list: '', never: denyOwn(own) }

  return async (target, resolve) => {
    const urls = await replicas.urls()
    const list = urls.join(' ')
    if (list !== latest.list) {
      latest = { list, never: denyOwn({ ...own, urls: [...own.urls, ...urls] }) }
    }
    return latest.never(target, resolve)
  }
}
