import { revokeTokens, type Tokens } from '@workbench/auth-oauth'
import { type Logger, messageOf } from '@workbench/common'
import type { Connection, ConnectionStore, Definitions } from '@workbench/core'
import { isOAuth, type OAuthApps, type OAuthIntegration, onSameApp } from './apps.ts'
import type { ClientOf } from './client.ts'
import { secretOf } from './slot.ts'

interface Deps {
  definitions: Definitions
  store: ConnectionStore
  apps: OAuthApps
  clientOf: ClientOf
  log: Logger
}

/** Revokes the tokens of a connection that is gone, unless that could harm another. Never rejects. */
export function createRevoke(deps: Deps) {
  const { definitions, store, clientOf, log } = deps

  /**
   * Many providers keep one grant for each person and app, and end it with any of its tokens. So
   * another sign-in, whoever holds it, is safe only if it is known to be another person's.
   */
  async function harmsAnother(integration: OAuthIntegration, ended: Connection, tokens: Tokens) {
    const { family, revocation } = integration.auth
    const sameApp = await onSameApp(deps, integration)
    const sameFamily = definitions
      .plugins()
      .filter(isOAuth)
      .filter(({ auth }) => revocation?.lastOfFamily && family && auth.family === family)

    for (const related of new Set([...sameApp, ...sameFamily])) {
      for (const { ownerId, account, config } of await store.listEveryones(related.id)) {
        if (config.instance && ended.config.instance && config.instance !== ended.config.instance)
          continue
        const other = await store.get(ownerId, related.id, account)
        const held = secretOf(other)?.tokens
        // Some providers hand out the same token each time, and it may have been pasted too.
        if (other?.secret === tokens.access || (held && sharesToken(held, tokens))) return true
        if (!held || revocation?.tokenOnly) continue
        // A provider may give one person a different subject at each app.
        const isKnown = sameApp.includes(related) && held.subject && tokens.subject
        if (!isKnown || held.subject === tokens.subject) return true
      }
    }
    return false
  }

  return async (integration: OAuthIntegration, ended: Connection, tokens: Tokens) => {
    if (!integration.auth.revocation) return
    const fields = { integration: integration.name, userId: ended.ownerId }
    try {
      if (await harmsAnother(integration, ended, tokens)) return
      const client = await clientOf(integration, ended.config.instance)
      if (!(await revokeTokens(client, tokens))) log.warn(fields, 'A token was not revoked')
    } catch (error) {
      log.warn({ ...fields, reason: messageOf(error) }, 'A token was not revoked')
    }
  }
}

const sharesToken = (a: Tokens, b: Tokens) =>
  a.access === b.access || (a.refresh !== undefined && a.refresh === b.refresh)
