import { createCookieSessions } from '@workbench/cookie-sessions'
import { createVault } from '@workbench/vault'
import type { createBrowser } from '../browser/service.ts'
import type { Core } from '../services.ts'

const AUTO_RECONNECT = { id: 'auto-reconnect', name: 'Auto-reconnect' }

export function createCookies(
  core: Core,
  { browsers, replicas }: ReturnType<typeof createBrowser>,
) {
  const { registry, store, egress, users, activity, log } = core
  const sessions = createCookieSessions({
    registry,
    connections: core.connectionStore,
    store,
    browsers,
    atOwner: replicas.atOwner,
    vault: createVault({ records: store.records('vault') }),
    fetch: egress.trusted,
    async onReconnect({ userId, integration, account }, source) {
      await activity.recordChange({
        actor: { userId, email: (await users.get(userId))?.email, agent: AUTO_RECONNECT },
        door: 'server',
        action: 'connection.renewed',
        subject: source === 'recipe' ? 'with its recipe' : 'with cookies from the browser',
        integration,
        account,
      })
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
