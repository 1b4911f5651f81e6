import { createJots as createOwners, createVisits, jotsPlugin } from '@workbench/jots'
import { pluginFromValues } from '@workbench/registry'
import type { Base } from '../services.ts'

export function createJots({ store, site }: Base) {
  const shared = {
    store: store.jots,
    isActive: async (userId: string) => (await store.users.get(userId))?.suspended === false,
  }
  const owners = createOwners({
    ...shared,
    uploads: store.records('jot-upload'),
    baseUrl: `${site.publicUrl}/j`,
  })

  return {
    plugin: pluginFromValues({ ...jotsPlugin(owners), source: 'built-in' }),
    owners,
    visits: createVisits({
      ...shared,
      passes: store.records('jot-pass'),
      guesses: store.records('jot-guesses'),
    }),
  }
}
