import { type Cookie, domainsOf, secretValues } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { AuthMode } from '../mode.ts'
import type { Parts } from './attempt.ts'
import { KIND } from './logins.ts'
import { notConnected } from './reconnect/failure.ts'
import { confirmUser } from './same-user.ts'
import { sessionFetch } from './session-fetch.ts'
import { runOwnerOf } from './settings.ts'
import { nameOfId, toSiteAccount } from './site.ts'

export function cookieMode(parts: Parts): AuthMode {
  const { definitions, browsers, logins, settings, cooldown, reconnects, sharing, now } = parts
  const { boundSecrets } = parts

  return {
    async open(definition, connection, deadline) {
      const { auth } = definition
      const found = logins.loginOf(connection)
      if (auth.type !== 'cookie' || !found) return undefined
      const site = toSiteAccount(connection, definition, auth)
      const login = found.isInDoubt
        ? await deadline.offTheClock(() => confirmUser(parts, site, found))
        : found

      if (login.state !== 'connected') {
        if (!auth.session) throw notConnected(site)
        // The connection may be from a cache, and a cookie's life may have been extended since.
        const stored = await logins.read(site)
        if (stored?.state === 'expired') await reconnects.noteEnded(site, stored, 'SESSION_ENDED')
        const reconnected = await deadline.offTheClock(() => reconnects.join(site))
        if (!reconnected.login) throw notConnected(site, reconnected.failure)
      }

      const secrets = new Set([...secretValues(login.cookies), ...(await boundSecrets.of(site))])
      function onCookies(cookies: readonly Cookie[]) {
        for (const value of secretValues(cookies)) secrets.add(value)
      }
      return {
        ...sessionFetch(parts, { site, deadline, onCookies }),
        config: {},
        secrets: () => [...secrets],
        async getToken() {
          const message = `${site.name} signs in with cookies, so it has no token. Use ctx.http.`
          throw new CodedError('NO_TOKEN', message)
        },
      }
    },

    async disconnecting(connection, by) {
      const { ownerId, integration, account, kind } = connection
      if (kind !== KIND) return
      const owner = runOwnerOf(ownerId, await settings.get(connection))
      const wait = by === 'agent' && (await cooldown.holdOn(owner))
      if (wait) {
        const retryAfterSec = Math.ceil((wait.until - now()) / 1000)
        const name = await nameOfId(definitions, ownerId, integration)
        throw new CodedError(
          'RECONNECT_COOLDOWN',
          `A login to ${name} ran a moment ago. For ${retryAfterSec} s, only the portal can disconnect it.`,
          { details: { retryAfterSec } },
        )
      }

      await sharing.stop(connection)
      // If the bindings stayed, an agent could import any cookie and have the recipe log back in.
      if (by === 'person') await settings.set(connection, { bindings: {} })
      // A secret that no longer opens must not keep its connection from going.
      const login = await logins.read(connection).catch(() => undefined)
      if (login) await browsers.dropLogin(ownerId, login.signIn)
      const auth = (await definitions.byId(ownerId, integration))?.auth
      if (auth?.type === 'cookie') await browsers.forgetLogin(ownerId, account, domainsOf(auth))
    },
  }
}
