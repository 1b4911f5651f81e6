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

/** The address of every replica that has run lately. */
export function joinRoster({ records, url, log, now }: Options) {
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
