import { randomId } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/core'

export function memoryConnectionStore(): ConnectionStore {
  const connections = new Map<string, Connection>()
  const keyOf = (ref: ConnectionRef) => JSON.stringify([ref.ownerId, ref.integration, ref.account])

  const accountsOf = (ownerId: string, integration: string) =>
    [...connections.values()].filter((c) => c.ownerId === ownerId && c.integration === integration)

  /** Copies both ways, so that no caller holds the stored object. */
  function keep(connection: Connection): Connection {
    connections.set(keyOf(connection), structuredClone(connection))
    return structuredClone(connection)
  }

  return {
    async get(ownerId, integration, account) {
      const found =
        account === undefined
          ? accountsOf(ownerId, integration).find((c) => c.isDefault)
          : connections.get(keyOf({ ownerId, integration, account }))
      return structuredClone(found)
    },

    async list(ownerId) {
      return [...connections.values()]
        .filter((c) => c.ownerId === ownerId)
        .sort((a, b) => compare(a.integration, b.integration) || compare(a.account, b.account))
        .map(infoOf)
    },

    async listEveryones(integration) {
      return [...connections.values()].filter((c) => c.integration === integration).map(infoOf)
    },

    async save({ ownerId, integration, account }, { kind, secret, config, connectedAt }) {
      const current = accountsOf(ownerId, integration).find((c) => c.isDefault)
      return keep({
        ownerId,
        integration,
        account,
        kind,
        secret,
        config,
        connectedAt,
        status: 'connected',
        isDefault: !current || current.account === account,
        revision: randomId('rev'),
      })
    },

    async update(ref, revision, change) {
      const current = connections.get(keyOf(ref))
      if (current?.revision !== revision) return undefined
      const { secret = current.secret, config = current.config, status = current.status } = change
      return keep({ ...current, secret, config, status, revision: randomId('rev') })
    },

    async setDefault(ref) {
      if (!connections.has(keyOf(ref))) return false
      for (const c of accountsOf(ref.ownerId, ref.integration)) {
        c.isDefault = c.account === ref.account
      }
      return true
    },

    async delete(ref) {
      const removed = connections.get(keyOf(ref))
      if (!removed) return false
      connections.delete(keyOf(ref))
      const [oldest] = accountsOf(ref.ownerId, ref.integration).sort(
        (a, b) => a.connectedAt - b.connectedAt || compare(a.account, b.account),
      )
      if (oldest && removed.isDefault) oldest.isDefault = true
      return true
    },
  }
}

const infoOf = ({ secret: _, ...info }: Connection) => structuredClone(info)

/** Byte order, as a database sorts. */
function compare(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b))
}
