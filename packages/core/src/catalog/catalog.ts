import { CodedError } from '@workbench/common'
import { allowsIntegration, decide } from '@workbench/policy'
import { searchAll } from '@workbench/registry'
import type { Caller } from '../caller.ts'
import { integrationNotFound, requireAllowed } from './allowed.ts'
import type { CatalogTool, Source, UserIntegration } from './source.ts'

// Enough to settle a near tie between two services, not to bury a better match.
const CONNECTED_BOOST = 1.25
const RESULTS_WITH_SCHEMA = 3
const NEAR_NAMES = 5

export type Catalog = ReturnType<typeof createCatalog>

const visibleTo = (caller: Caller, integration?: string) => (tool: CatalogTool) =>
  (!integration || tool.integration.name === integration) &&
  decide(caller.policy, {
    integration: tool.integration.name,
    tool: tool.name,
    effect: tool.effect,
  }) !== 'deny'

/** The integrations and tools of every source, as one caller may see them. An earlier source wins a name. */
export function createCatalog(sources: Source[]) {
  const gather = async <T>(from: (source: Source) => T[] | Promise<T[]>) =>
    (await Promise.all(sources.map(from))).flat()
  const integrationsOf = (userId: string) => gather((source) => source.integrations(userId))
  const toolsOf = async (caller: Caller, integration?: string) =>
    (await gather((source) => source.tools(caller.userId, integration))).filter(visibleTo(caller))

  async function named(userId: string, name: string): Promise<UserIntegration> {
    for (const source of sources) {
      const found = source.integration
        ? await source.integration(userId, name)
        : (await source.integrations(userId)).find((it) => it.name === name)
      if (found) return found
    }
    throw integrationNotFound(name)
  }

  async function toolNotFound(caller: Caller, name: string, integration?: string) {
    if (integration) await named(caller.userId, integration)
    const shown = name.slice(0, 100)
    const indexes = await gather((source) => source.indexes(caller.userId))
    // Every source's best guess comes before any source's second.
    const nearNames = indexes
      .flatMap((index) => [...index.nearNames(shown, visibleTo(caller, integration)).entries()])
      .sort(([a], [b]) => a - b)
      .slice(0, NEAR_NAMES)
      .map(([, near]) => near)
    return new CodedError(
      'TOOL_NOT_FOUND',
      `${integration ?? 'workbench'} has no tool named ${JSON.stringify(shown)}. Find one with search_tools.`,
      { details: { nearNames } },
    )
  }

  return {
    async integrations({ userId, policy }: Caller) {
      const allowed = async () =>
        (await integrationsOf(userId)).filter(({ name }) => allowsIntegration(policy, name))
      const known = await allowed()
      const checks = known.flatMap((it) => it.checkStatus?.() ?? [])
      return checks.length > 0 ? Promise.all(checks).then(allowed) : known
    },

    async integration({ userId, policy }: Pick<Caller, 'userId' | 'policy'>, name: string) {
      const integration = await named(userId, name)
      requireAllowed(policy, name)
      return integration
    },

    tools: async (caller: Caller, integration: string) =>
      (await toolsOf(caller, integration)).map((tool) => ({
        name: tool.name,
        description: tool.description,
        effect: tool.effect,
        effectVaries: tool.effectVaries ?? false,
        schema: tool.schema(),
      })),

    async find(
      caller: Caller,
      wanted: { tool: string; integration?: string },
      signal?: AbortSignal,
    ) {
      for (const source of sources) {
        const tool = await source.tool(caller.userId, wanted.tool, signal)
        if (!tool || (wanted.integration && tool.integration.name !== wanted.integration)) continue
        requireAllowed(caller.policy, tool.integration.name)
        return { tool, source }
      }
      throw await toolNotFound(caller, wanted.tool, wanted.integration)
    },

    async search(caller: Caller, request: { query: string; integration?: string; limit: number }) {
      const { query, integration, limit } = request
      const all = await integrationsOf(caller.userId)
      if (integration && !all.some(({ name }) => name === integration)) {
        throw integrationNotFound(integration)
      }
      const connected = new Set(all.filter((it) => it.connected).map((it) => it.name))
      const signedIn = new Set(
        all.filter((it) => it.connected && it.auth.type !== 'none').map((it) => it.name),
      )

      const found = query.trim()
        ? searchAll(await gather((source) => source.indexes(caller.userId)), query, {
            limit,
            filter: visibleTo(caller, integration),
            boost: (tool) => (signedIn.has(tool.integration.name) ? CONNECTED_BOOST : 1),
          }).map((hit) => hit.doc)
        : (await toolsOf(caller, integration)).slice(0, limit)
      return found.map((tool, rank) => ({
        name: tool.name,
        description: tool.description,
        integration: tool.integration.name,
        effect: tool.effect,
        connected: connected.has(tool.integration.name),
        schema: rank < RESULTS_WITH_SCHEMA ? tool.schema() : undefined,
      }))
    },
  }
}
