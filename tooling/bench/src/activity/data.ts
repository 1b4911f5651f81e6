import { setImmediate as nextTurn } from 'node:timers/promises'
import { createIds, type Entry, type Filter, type Store } from '@workbench/store'

const USERS = 20
const TOOLS = 100
const SPAN_MS = 90 * 86_400_000
export const START = Date.UTC(2026, 0)

/** The same numbers in every run (Park and Miller's generator). */
function createRandom() {
  let state = 1
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

/** Calls spread over 90 days. A few users and tools make most of them, and one in 20 fails. */
export async function fill(store: Store, rows: number): Promise<void> {
  for (let index = 0; index < USERS; index++) {
    const id = `user${index}`
    await store.users.insert({ id, email: id, admin: false, suspended: false, createdAt: START })
  }
  const [random, nextId] = [createRandom(), createIds()]
  const skewed = (count: number) => Math.floor(random() ** 3 * count)

  function entryAt(index: number): Entry {
    const at = START + Math.floor((index / rows) * SPAN_MS)
    const [user, tool] = [skewed(USERS), skewed(TOOLS)]
    const agentId = `agent${user}-${skewed(2)}`
    // One agent never calls one integration, though both are common.
    const integration = `service${agentId === 'agent0-1' ? 1 : tool % 10}`
    return {
      id: nextId(at),
      at,
      kind: 'call',
      userId: `user${user}`,
      email: `user${user}`,
      agentId,
      agentName: agentId,
      door: 'mcp',
      integration,
      tool: index === 0 ? 'rare' : `tool${tool}`,
      outcome: random() < 0.05 ? 'UPSTREAM_ERROR' : 'ok',
      durationMs: skewed(2000),
    }
  }

  for (let done = 0; done < rows; done += 500) {
    await nextTurn()
    await store.activity.append(Array.from({ length: 500 }, (_, index) => entryAt(done + index)))
  }
}

export const FILTERS: Record<string, Filter> = {
  'everyone, newest': {},
  'one user, 80 days back': { userId: 'user0', to: START + SPAN_MS / 9 },
  'errors of a quiet user': { userId: 'user19', outcome: 'error' },
  'a tool called once': { tool: 'rare' },
  'a tool never called': { tool: 'absent' },
  'common values that never meet': { agentId: 'agent0-1', integration: 'service0' },
}
