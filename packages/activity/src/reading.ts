import { type ActivityStore, type Filter, MAX_LIST } from '@workbench/store'

export const MAX_PAGE = MAX_LIST - 1
const MAX_CHOICES = 1000

/** `next` is the `before` of the following page, if there is one. */
export async function readPage(
  store: ActivityStore,
  filter: Filter,
  { before, limit }: { before?: string; limit: number },
) {
  const found = await store.list(filter, { before, limit: limit + 1 })
  const entries = found.slice(0, limit)
  return { entries, next: found.length > limit ? entries.at(-1)?.id : undefined }
}

/** What there is to filter by, in one user's entries or everyone's. */
export async function readChoices(store: ActivityStore, userId?: string) {
  const agents = new Map<string, string>()
  const integrations = new Set<string>()
  const tools = new Set<string>()
  const outcomes = new Set<string>()
  const offer = (set: Set<string>, value?: string) => {
    if (value && set.size < MAX_CHOICES) set.add(value)
  }

  for await (const part of store.values(userId)) {
    for (const { agentId, agentName, integration, tool, outcome } of part) {
      if (agents.size < MAX_CHOICES) agents.set(agentId, agentName)
      offer(integrations, integration)
      // Without an integration, it is a name that an agent made up.
      if (integration) offer(tools, tool)
      if (outcome !== 'ok') offer(outcomes, outcome)
    }
  }
  return {
    agents: [...agents]
      .map(([id, name]) => ({ id, name }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    integrations: [...integrations].sort(),
    tools: [...tools].sort(),
    errors: [...outcomes].sort(),
  }
}
