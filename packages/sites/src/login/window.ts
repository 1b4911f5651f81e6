import { within } from '@workbench/common'
import type { CookieSessions, WatchedWindow } from '@workbench/connections'
import type { Page } from 'playwright-core'
import { type InputWatch, watchInput } from '../watch/input.ts'
import { type RequestWatch, watchRequests } from '../watch/requests.ts'
import { holdsSecret } from './infer/personal.ts'
import type { Seen } from './infer/seen.ts'

const MAX_VISITS = 200
const READ_STORAGE_MS = 5000

/** A login window, with all that has happened in it. */
export interface WatchedLogin extends WatchedWindow {
  seen(): Promise<Seen>
  /** When the person last did something. */
  actedAt(): number
  /** When the person or a page last did something. */
  busyAt(): number
  /** The first tab, or the latest if that has closed. */
  page(): Page
  /** Whether a page has put a typed password in a cookie or in storage. */
  storesSecret(): Promise<boolean>
}

export async function openWatched(
  cookies: Pick<CookieSessions, 'startWatched'>,
  target: Parameters<CookieSessions['startWatched']>[0],
  url: string,
): Promise<WatchedLogin> {
  const visits: Seen['visits'] = []
  let input: InputWatch | undefined
  let requests: RequestWatch | undefined
  let busyAt = Date.now()
  const touch = () => {
    busyAt = Date.now()
  }

  const window = await cookies.startWatched(target, {
    url,
    async onOpen({ context, page, closed }) {
      requests = watchRequests(context)
      input = await watchInput(context)
      void closed.then(() => {
        input?.stop()
        requests?.stop()
        requests = undefined
      })
      context.on('request', touch).on('requestfinished', touch)
      page.on('framenavigated', (frame) => {
        if (frame !== page.mainFrame()) return
        touch()
        visits.push({ at: Date.now(), url: frame.url() })
        if (visits.length > MAX_VISITS) visits.shift()
      })
      await requests.ready
    },
  })
  const { context, page } = window.browser
  const actions = () => input?.actions() ?? []
  const actedAt = () => actions().at(-1)?.at ?? 0

  return {
    ...window,
    async seen() {
      const exchanges = (await requests?.exchanges()) ?? []
      return { url, exchanges, actions: actions(), visits: [...visits] }
    },
    actedAt,
    busyAt: () => Math.max(busyAt, actedAt()),
    page: () => (page.isClosed() ? (context.pages().at(-1) ?? page) : page),
    storesSecret: () =>
      within(READ_STORAGE_MS, context.storageState({ indexedDB: true })).then(
        (state) => holdsSecret(JSON.stringify(state), { actions: actions() }),
        () => true,
      ),
  }
}
