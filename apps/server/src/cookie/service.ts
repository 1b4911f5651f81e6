import type { Logger } from '@workbench/common'
import { type CookieSessions, createCookieSessions, createVault } from '@workbench/connections'
import type { Definitions } from '@workbench/core'
import { type ConnectionStore, DEFAULT_ACCOUNT } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import type { Store } from '@workbench/store'
import type { EmitChange } from '../activity/changes.ts'
import type { BrowserService } from '../browser/service.ts'

const LOGINS = ['connection.saved', 'cookies.imported']

export type Cookies = CookieSessions

interface Deps {
  definitions: Definitions
  store: Pick<Store, 'records' | 'leases' | 'activity'>
  connectionStore: ConnectionStore
  egress: Pick<Egress, 'trusted' | 'publicOnly'>
  emit: EmitChange
  log: Logger
}

export function createCookies(
  deps: Deps,
  { browsers, replicas }: Pick<BrowserService, 'browsers' | 'replicas'>,
): Cookies {
  const { definitions, store, egress, emit, log } = deps
  const sessions = createCookieSessions({
    definitions,
    connections: deps.connectionStore,
    store,
    browsers,
    atOwner: replicas.atOwner,
    vault: createVault({ records: store.records('vault') }),
    network: egress,
    emit,
    async isBoundToCurrentLogin({ ownerId: userId, integration, account }) {
      const filter = { userId, integration, kind: 'change' as const }
      const entries = await store.activity.list(filter, { limit: 200 })
      const newestFirst = entries
        .filter((entry) => (entry.account ?? DEFAULT_ACCOUNT) === account)
        .map(({ action }) => action ?? '')
      const savedAt = newestFirst.indexOf('bindings.changed')
      const countLogins = (actions: string[]) => actions.filter((it) => LOGINS.includes(it)).length
      const loginsSince = countLogins(newestFirst.slice(0, savedAt))
      // An account's only login replaced nobody's, even if the bindings were saved before it.
      return savedAt >= 0 && (loginsSince === 0 || countLogins(newestFirst) === 1)
    },
    log,
  })
  return {
    ...sessions,
    // A login's window lives in the process that has the user's browser.
    start: replicas.atOwner('cookie.start', sessions.start),
    capture: replicas.atOwner('cookie.capture', sessions.capture),
    cancel: replicas.atOwner('cookie.cancel', sessions.cancel),
  }
}
