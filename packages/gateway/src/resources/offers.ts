import { within } from '@workbench/common'
import {
  type Caller,
  type Definitions,
  type McpOffer,
  type Problem,
  toFailure,
  viewerOf,
} from '@workbench/core'
import { decide } from '@workbench/policy'

export type Servers = Pick<Definitions, 'list' | 'get' | 'providerOf'>

export interface ServerOffer {
  server: string
  offer: McpOffer
}

const LATE: Problem = { code: 'TOOLS_LOADING', message: 'Its lists have not arrived. Try again.' }

const nothingBut = (incomplete: Problem): McpOffer => ({
  prompts: [],
  resources: [],
  resourceTemplates: [],
  incomplete,
})

/** What each MCP server offers, leaving out those on which the policy denies one of `methods`. */
export async function offersTo(
  definitions: Servers,
  caller: Caller,
  methods: string[],
  waitMs?: number,
): Promise<ServerOffer[]> {
  const offers: Promise<ServerOffer>[] = []
  for (const definition of await definitions.list(caller.userId)) {
    const server = definition.name
    const isDenied = (tool: string) =>
      decide(caller.policy, { integration: server, tool, effect: 'read' }) === 'deny'
    const { mcp } = definitions.providerOf(definition)
    if (!mcp || methods.some(isDenied)) continue
    const asked = mcp.offer(viewerOf(caller)).catch((thrown) => {
      const { error: code, message } = toFailure(thrown)
      return nothingBut({ code, message })
    })
    const known = waitMs ? within(waitMs, asked).catch(() => nothingBut(LATE)) : asked
    offers.push(known.then((offer) => ({ server, offer })))
  }
  return Promise.all(offers)
}
