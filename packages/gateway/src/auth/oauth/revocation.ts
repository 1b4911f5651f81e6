import { revokeTokens, type Tokens } from '@workbench/auth-oauth'
import { type Logger, messageOf } from '@workbench/common'
import type { Registry } from '@workbench/registry'
import type { Connection, ConnectionInfo, ConnectionStore } from '../../connections/store.ts'
import type { OAuthIntegration } from './apps.ts'
import type { ClientOf } from './client.ts'
import { OAUTH, secretOf } from './slot.ts'

interface Deps {
  registry: Registry
  store: ConnectionStore
  clientOf: ClientOf
  log: Logger
}

/** Revokes the tokens of a connection that is gone, unless that would harm another. Never rejects. */
export function createRevoke({ registry, store, clientOf, log }: Deps) {
  function isRelated({ name, auth }: OAuthIntegration, other: ConnectionInfo): boolean {
    if (other.integration === name) return true
    const theirs = registry.integration(other.integration)?.auth
    return auth.family !== undefined && theirs?.type === 'oauth2' && theirs.family === auth.family
  }

  async function harmsAnother(integration: OAuthIntegration, userId: string, tokens: Tokens) {
    const related = (await store.list(userId)).filter((other) => isRelated(integration, other))
    if (integration.auth.revocation?.lastOfFamily) return related.some((it) => it.kind === OAUTH)
    // Some providers hand out the same token each time that an account signs in.
    const others = await Promise.all(
      related.map((other) => store.get(userId, other.integration, other.account)),
    )
    return others.some((other) => {
      const held = secretOf(other)?.tokens
      if (!held) return other?.secret === tokens.access
      return held.access === tokens.access || (held.refresh && held.refresh === tokens.refresh)
    })
  }

  return async (integration: OAuthIntegration, ended: Connection, tokens: Tokens) => {
    if (!integration.auth.revocation) return
    const fields = { integration: integration.name, userId: ended.userId }
    try {
      if (await harmsAnother(integration, ended.userId, tokens)) return
      const client = await clientOf(integration, ended.config.instance)
      if (!(await revokeTokens(client, tokens))) log.warn(fields, 'A token was not revoked')
    } catch (error) {
      log.warn({ ...fields, reason: messageOf(error) }, 'A token was not revoked')
    }
  }
}
