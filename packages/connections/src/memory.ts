import { randomId } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/core'

export function memoryConnectionStore(): ConnectionStore {
  const connections = new Map<string, Connection>()
  const keyOf = (ref: ConnectionRef) => JSON.stringify([ref.userId, ref.integration, ref.account])

  const accountsOf = (userId: string, integration: string) =>
    [...connections.values()].filter((c) => c.userId === userId && c.integration === integration)

  /** Copies both ways, so that no caller holds the stored object. */
  function keep(connection: Connection): Connection {
    connections.set(keyOf(connection), structuredClone(connection))
    return structuredClone(connection)
  }

  return {
    async get(userId, integration, account) {
      const found =
        account === undefined
          ? accountsOf(userId, integration).find((c) => c.isDefault)
          : connections.get(keyOf({ userId, integration, account }))
      return structuredClone(found)
    },

    async list(userId) {
      return [...connections.values()]
        .filter((c) => c.userId === userId)
        .sort((a, b) => compare(a.integration, b.integration) || compare(a.account, b.account))
        .map(infoOf)
    },

    async listEveryones(integration) {
      return [...connections.values()].filter((c) => c.integration === integration).map(infoOf)
    },

    async save({ userId, integration, account }, { kind, secret, config, connectedAt }) {
      const current = accountsOf(userId, integration).find((c) => c.isDefault)
      return keep({
        userId,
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
      for (const c of accountsOf(ref.userId, ref.integration)) {
        c.isDefault = c.account === ref.account
      }
      return true
    },

    async delete(ref) {
      const removed = connections.get(keyOf(ref))
      if (!removed) return false
      connections.delete(keyOf(ref))
      const [oldest] = accountsOf(ref.userId, ref.integration).sort(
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
