import { permitOf } from '@workbench/core'
import { createJots as createOwners, createVisits, jotsPlugin } from '@workbench/jots'
import { type PolicyOf, stillAllows } from '@workbench/policy'
import { pluginFromValues } from '@workbench/registry'
import type { Base } from '../services.ts'

export function createJots({ store, site }: Base, policyOf: PolicyOf) {
  const shared = {
    store: store.jots,
    isActive: async (userId: string) => (await store.users.get(userId))?.suspended === false,
  }
  const owners = createOwners({
    ...shared,
    uploads: store.records('jot-upload'),
    baseUrl: `${site.publicUrl}/j`,
    async isPermitted(userId, permit) {
      const policy = permit && (await policyOf(permit.agentId, userId))
      return policy !== undefined && permit !== undefined && stillAllows(policy, permit)
    },
  })

  return {
    plugin: pluginFromValues({ ...jotsPlugin(owners, permitOf), source: 'built-in' }),
    owners,
    visits: createVisits({
      ...shared,
      passes: store.records('jot-frame-pass'),
      guesses: store.records('jot-guesses'),
    }),
  }
}
