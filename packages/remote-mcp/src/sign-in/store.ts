import type { Leases, Records } from '@workbench/common'
import type { CachedConnectionStore } from '@workbench/connections'
import type { Connection, ConnectionRef } from '@workbench/core'
import { recordsStore, type SignInStore, type StoredSignIn } from '@workbench/mcp-signins'

/** A connection's own columns say whether it is dead, when it was made, and its revision. */
type Secret = Omit<StoredSignIn, 'dead' | 'at' | 'revision'>

export interface SignInStoreOptions {
  connections: CachedConnectionStore
  records<T>(kind: string): Records<T>
  leases: Leases
}

export const toSignIn = ({ secret, status, connectedAt, revision }: Connection): StoredSignIn => ({
  ...(secret as Secret),
  dead: status !== 'connected',
  at: connectedAt,
  revision,
})

function toColumns({ dead, at: _at, revision: _revision, ...secret }: StoredSignIn) {
  // A token that nothing renews runs out with no write, so lists of accounts need to know when.
  const expiresAt = secret.refresh ? undefined : secret.expiresAt
  const config: Connection['config'] = expiresAt ? { expiresAt: String(expiresAt) } : {}
  return { secret, config, status: dead ? ('needs_reconnect' as const) : ('connected' as const) }
}

/** One connection, as a store of mcp-signins. It holds one sign-in, so it ignores the name. */
export function signInStore(options: SignInStoreOptions, ref: ConnectionRef): SignInStore {
  const { connections, records, leases } = options
  const { ownerId, integration, account } = ref
  const owner = JSON.stringify([ownerId, integration, account])
  const read = async (from: 'get' | 'getCached') => {
    const connection = await connections[from](ownerId, integration, account)
    return connection && toSignIn(connection)
  }

  return {
    // The sign-ins that are under way stay in records.
    ...recordsStore({ records, leases, owner, userId: ownerId }),
    cached: () => read('getCached'),
    signIns: {
      get: () => read('get'),
      delete: () => connections.delete(ref),

      async put(_name, signIn) {
        const { secret, config } = toColumns(signIn)
        await connections.save(ref, { kind: 'remote', secret, config, connectedAt: signIn.at })
      },

      async update(_name, change) {
        // A write applies only to the revision that was read, so the loser of a race reads again.
        for (;;) {
          const current = await read('get')
          const next = current && change(current)
          if (!current || !next) return undefined
          const written = await connections.update(ref, current.revision, toColumns(next))
          if (written) return toSignIn(written)
        }
      },
    },
  }
}
