import type { Effect, JsonSchema } from '@workbench/plugin-sdk'
import { allowsIntegration, decide, type EffectivePolicy } from '@workbench/policy'
import { createSearchIndex, type SearchIndex, searchAll } from '@workbench/registry'
import type { Caller } from '../caller.ts'
import type { Definition } from '../definitions/definition.ts'
import type { Definitions } from '../definitions/definitions.ts'
import type { CatalogTool, Problem, ToolList } from '../definitions/driver.ts'

// Enough to settle a near tie between two services, not to bury a better match.
const CONNECTED_BOOST = 1.25
const RESULTS_WITH_SCHEMA = 3
const NEAR_NAMES = 5

type Asker = Pick<Caller, 'userId' | 'policy'>
type Connected = (
  userId: string,
  of: Definition[],
) => Promise<{ name: string; connected: boolean }[]>

export interface SearchResult {
  tools: {
    name: string
    description: string
    integration: string
    effect: Effect
    connected: boolean
    schema?: JsonSchema
  }[]
  /** The integrations whose tools were not all searched. */
  incomplete?: (Problem & { integration: string })[]
}

export interface Search {
  /** An empty query lists the tools. */
  search(
    caller: Asker,
    request: { query: string; integration?: string; limit: number },
  ): Promise<SearchResult>
  /** The tools that a mistyped name may have meant. */
  nearNames(caller: Asker, name: string, integration?: string): Promise<string[]>
}

export const visibleTo = (policy: EffectivePolicy, only?: string) => (tool: CatalogTool) =>
  (!only || tool.integration.name === only) &&
  decide(policy, { integration: tool.integration.name, tool: tool.name, effect: tool.effect }) !==
    'deny'

const built = new WeakMap<ToolList, SearchIndex<CatalogTool>>()

function indexOf(list: ToolList): SearchIndex<CatalogTool> {
  if (list.index) return list.index()
  const index = built.get(list) ?? createSearchIndex(list.tools)
  built.set(list, index)
  return index
}

export function createSearch(definitions: Definitions, connectedOf: Connected): Search {
  async function scope({ userId, policy }: Asker, integration?: string) {
    const all = integration
      ? [await definitions.require(userId, integration)]
      : await definitions.list(userId)
    const searched = all.filter(({ name }) => allowsIntegration(policy, name))
    const lists = await Promise.all(
      searched.map((it) => definitions.providerOf(it).tools({ userId })),
    )
    return { searched, lists, indexes: () => [...new Set(lists.map(indexOf))] }
  }

  return {
    async search(caller, { query, integration, limit }) {
      const { searched, lists, indexes } = await scope(caller, integration)
      const statuses = await connectedOf(caller.userId, searched)
      const connected = new Set(statuses.filter((it) => it.connected).map((it) => it.name))
      const signedIn = new Set(
        searched
          .filter((it) => connected.has(it.name) && it.auth.type !== 'none')
          .map((it) => it.name),
      )
      const filter = visibleTo(caller.policy, integration)
      const boost = (tool: CatalogTool) =>
        signedIn.has(tool.integration.name) ? CONNECTED_BOOST : 1
      const found = query.trim()
        ? searchAll(indexes(), query, { limit, filter, boost }).map((hit) => hit.doc)
        : lists
            .flatMap((list) => list.tools)
            .filter(filter)
            .slice(0, limit)

      const incomplete = searched.flatMap(({ name }, index) => {
        const problem = lists[index]?.incomplete
        return problem ? [{ integration: name, ...problem }] : []
      })
      return {
        tools: found.map((tool, rank) => ({
          name: tool.name,
          description: tool.description,
          integration: tool.integration.name,
          effect: tool.effect,
          connected: connected.has(tool.integration.name),
          schema: rank < RESULTS_WITH_SCHEMA ? tool.schema() : undefined,
        })),
        ...(incomplete.length > 0 && { incomplete }),
      }
    },

    async nearNames(caller, name, integration) {
      const filter = visibleTo(caller.policy, integration)
      // Every index's best guess comes before any index's second.
      return (await scope(caller, integration))
        .indexes()
        .flatMap((index) => [...index.nearNames(name, filter).entries()])
        .sort(([a], [b]) => a - b)
        .slice(0, NEAR_NAMES)
        .map(([, near]) => near)
    },
  }
}
