import { callOf } from '@workbench/core'
import {
  createJots as createOwners,
  createVisits,
  type Jots,
  jotsPlugin,
  type Visits,
} from '@workbench/jots'
import type { ToolContext } from '@workbench/plugin-sdk'
import { type PolicyOf, stillAllows } from '@workbench/policy'
import { type Loaded, pluginFromValues } from '@workbench/registry'
import type { Store } from '@workbench/store'
import type { EmitChange } from '../activity/changes.ts'
import type { Site } from '../http/site.ts'

export interface JotsService {
  /** The tools by which agents publish jots. */
  plugin: Loaded
  /** What an owner does to their jots. */
  owners: Jots
  /** What a visitor may read. */
  visits: Visits
}

interface Deps {
  store: Pick<Store, 'jots' | 'users' | 'records'>
  site: Site
  emit: EmitChange
}

function permitOf(ctx: ToolContext) {
  const call = callOf(ctx)
  return call?.permit && { ...call.permit, agentName: call.caller.agent.name }
}

export function createJots({ store, site, emit }: Deps, policyOf: PolicyOf): JotsService {
  const shared = {
    store: store.jots,
    isActive: async (userId: string) => (await store.users.get(userId))?.suspended === false,
  }
  const owners = createOwners({
    ...shared,
    uploads: store.records('jot-upload'),
    emit,
    baseUrl: `${site.publicUrl}/j`,
    async isPermitted(userId, permit) {
      const policy = permit && (await policyOf(permit.agentId, userId))
      return policy !== undefined && permit !== undefined && stillAllows(policy, permit)
    },
  })

  return {
    plugin: pluginFromValues({
      ...jotsPlugin(owners, permitOf),
      source: 'built-in',
    }),
    owners,
    visits: createVisits({
      ...shared,
      passes: store.records('jot-frame-pass'),
      guesses: store.records('jot-guesses'),
    }),
  }
}
