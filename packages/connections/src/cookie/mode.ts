import { type Cookie, domainsOf, secretValues } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { AuthMode } from '../mode.ts'
import { runOwnerOf } from './choices.ts'
import { KIND } from './logins.ts'
import { notConnected } from './reconnect/obstacle.ts'
import { type Parts, sessionFetch } from './session-fetch.ts'

export function cookieMode(parts: Parts): AuthMode {
  const { definitions, browsers, logins, choices, cooldown, reconnects, sharing, now } = parts

  return {
    async open({ auth, trust }, connection, deadline) {
      const login = logins.loginOf(connection)
      if (auth.type !== 'cookie' || trust !== 'operator' || !login) return undefined
      const { ownerId, integration, account } = connection
      const site = { ownerId, integration, account, auth }

      if (login.state !== 'connected') {
        if (!auth.session) throw notConnected(site)
        // What was given may be from a cache, and a cookie's life may have been extended since.
        const stored = await logins.read(site)
        if (stored?.state === 'expired') await reconnects.noteEnded(site, stored, 'SESSION_ENDED')
        const reconnected = await deadline.offTheClock(() => reconnects.join(site))
        if (!reconnected.login) throw notConnected(site, reconnected.obstacle)
      }

      const secrets = new Set(secretValues(login.cookies))
      function onCookies(cookies: readonly Cookie[]) {
        for (const value of secretValues(cookies)) secrets.add(value)
      }
      return {
        http: sessionFetch(parts, { site, deadline, onCookies }),
        config: {},
        secrets: () => [...secrets],
        async getToken() {
          const message = `${integration} signs in with cookies, so it has no token. Use ctx.http.`
          throw new CodedError('NO_TOKEN', message)
        },
      }
    },

    async disconnecting(connection, by) {
      const { ownerId, integration, account, kind } = connection
      if (kind !== KIND) return
      const owner = runOwnerOf(ownerId, await choices.get(connection))
      const hold = by === 'agent' && (await cooldown.holdOn(owner))
      if (hold) {
        const retryAfterSec = Math.ceil((hold.until - now()) / 1000)
        throw new CodedError(
          'RECONNECT_COOLDOWN',
          `A login to ${integration} ran a moment ago. For ${retryAfterSec} s, only the portal can disconnect it.`,
          { details: { retryAfterSec } },
        )
      }

      await sharing.stop(connection)
      // Else an import of any cookie at all would bring back what the person ended.
      if (by === 'person') await choices.set(connection, { bindings: {} })
      // A secret that no longer opens must not keep its connection from going.
      const login = await logins.read(connection).catch(() => undefined)
      if (login) await browsers.dropLogin(ownerId, login.signIn)
      const auth = (await definitions.byId(ownerId, integration))?.auth
      if (auth?.type === 'cookie') await browsers.forgetLogin(ownerId, account, domainsOf(auth))
    },
  }
}
