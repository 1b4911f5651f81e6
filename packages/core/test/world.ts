import { CodedError } from '@workbench/common'
import { createRegistry } from '@workbench/registry'
import {
  createDefinitions,
  createInFlightLimit,
  createRecentSecrets,
  createRunCall,
} from '../src/index.ts'

export const testDefinitions = (options = {}) =>
  createDefinitions({
    registry: createRegistry({}),
    store: { list: async () => [] },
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
