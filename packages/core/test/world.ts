import { CodedError } from '@workbench/common'
import { createRegistry } from '@workbench/registry'
import {
  createDefinitions,
  createInFlightLimit,
  createRecentSecrets,
  createRunCall,
} from '../src/index.ts'

export function memoryDefinitionStore() {
  const rows = new Map()
  const list = (owner) => [...rows.values()].filter((it) => it.owner.user === owner.user)
  return {
    list: async (owner) => structuredClone(list(owner)),
    insert: async (row) =>
      !list(row.owner).some((it) => it.name === row.name) && !!rows.set(row.id, row),
    replace: async ({ id, revision }, after) =>
      rows.get(id)?.revision === revision && rows.delete(id) && !!rows.set(after.id, after),
    delete: async (id) => rows.delete(id),
  }
}

export const testDefinitions = (options = {}) =>
  createDefinitions({
    registry: createRegistry({}),
    store: memoryDefinitionStore(),
    isAdmin: async () => false,
    ...options,
  })

/** The real pipeline, where nobody is revoked and nothing is approved unless `options` say so. */
export const testRunCall = (options = {}) =>
  createRunCall({
    accounts: { find: async () => undefined },
    approvals: {
      async redeem(_caller, { args }) {
        throw new CodedError('APPROVAL_REQUIRED', 'Ask.', { details: { args } })
      },
    },
    connectLinks: { create: async () => ({ url: 'https://workbench.example/connect/1' }) },
    callerOf: () => Promise.reject(new Error('Unknown.')),
    inFlight: createInFlightLimit(),
    recentSecrets: createRecentSecrets(),
    recordCall() {},
    timeoutMs: 60_000,
    log: { warn() {} },
    ...options,
  })
