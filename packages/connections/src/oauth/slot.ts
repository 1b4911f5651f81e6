import type { SignIn, TokenSlot } from '@workbench/auth-oauth'
import type { Connection, ConnectionStore } from '@workbench/core'

export const OAUTH = 'oauth2'

/** The secret of a connection of that kind. Whether it is dead is the connection's status. */
export type OAuthSecret = Omit<SignIn, 'dead'>

export const secretOf = (connection: Connection | undefined) =>
  connection?.kind === OAUTH ? (connection.secret as OAuthSecret) : undefined

/** A connection, as the place where auth-oauth keeps its tokens. */
export function slotOf(store: ConnectionStore, opened: Connection): TokenSlot {
  const { ownerId, integration, account } = opened
  const { instance } = opened.config
  return {
    id: JSON.stringify([ownerId, integration, account, instance]),
    async read() {
      const connection = await store.get(ownerId, integration, account)
      const secret = secretOf(connection)
      // A call that is under way must not send another instance's token to its own.
      if (!connection || !secret || connection.config.instance !== instance) return undefined
      return { ...secret, dead: connection.status !== 'connected', revision: connection.revision }
    },
    async swap(revision, { dead, ...secret }) {
      const status = dead ? 'needs_reconnect' : 'connected'
      const ref = { ownerId, integration, account }
      return (await store.update(ref, revision, { secret, status })) !== undefined
    },
  }
}
