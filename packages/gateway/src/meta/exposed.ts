import { setTimeout as delay } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import { type Caller, type Catalog, type CatalogTool, isFailure } from '@workbench/core'
import { allowsIntegration } from '@workbench/policy'
import type { RunBatch } from './execution.ts'
import type { MetaCall, MetaReply } from './meta-tool.ts'

const MAX_INTEGRATIONS = 100
/** Most clients list tools once, as they start, so a list that is on its way is worth a wait. */
const LOADING_WAIT_MS = 5000
/** In characters of JSON. All the shipped plugins fit one page, and writing it holds nobody up. */
const PAGE_LENGTH = 750_000

/** Reads the names in `?expose=github,slack`. */
export function parseExposed(values: string[] = []): string[] {
  const names = new Set(values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean))
  if (names.size <= MAX_INTEGRATIONS) return [...names]
  throw new CodedError('INVALID_REQUEST', `expose names at most ${MAX_INTEGRATIONS} integrations.`)
}

/** Integrations' own tools, for clients that search or approve tools themselves. */
export function exposedTools(catalog: Catalog, runBatch: RunBatch) {
  async function toolsOf(caller: Caller, integration: string) {
    const end = performance.now() + LOADING_WAIT_MS
    for (;;) {
      const { tools, incomplete } = await catalog.tools(caller, integration)
      if (incomplete?.code !== 'TOOLS_LOADING' || performance.now() > end) {
        return { tools, incomplete: incomplete ? [{ integration, ...incomplete }] : [] }
      }
      await delay(100)
    }
  }

  return {
    /** One page of them. `cursor` is the name of its first tool. */
    async list(caller: Caller, integrations: string[], cursor?: string) {
      const allowed = integrations.filter((name) => allowsIntegration(caller.policy, name))
      const lists = await Promise.all(allowed.map((name) => toolsOf(caller, name)))
      const all = ([] as CatalogTool[]).concat(...lists.map((list) => list.tools))
      const start = cursor ? all.findIndex((tool) => tool.name === cursor) : 0
      if (start === -1) {
        throw new CodedError('INVALID_REQUEST', 'The tools have changed. List them with no cursor.')
      }
      const tools = firstPage(all.slice(start))
      const nextCursor = all[start + tools.length]?.name
      return { tools, nextCursor, incomplete: lists.flatMap((list) => list.incomplete) }
    },

    async call(call: MetaCall, tool: string, args: unknown): Promise<MetaReply> {
      const { results, images, warnings } = await runBatch(call, [{ tool, args }])
      const [value] = results
      if (!value || isFailure(value)) return { value, texts: warnings, isError: true }
      const { text, warnings: own = [], ...data } = value
      const said = typeof text === 'object' ? JSON.stringify(text) : text
      const texts = [said, ...own, ...warnings].filter((it) => it !== undefined)
      return { value: 'totalLength' in data ? data : data.result, texts, images }
    },
  }
}

function firstPage(tools: CatalogTool[]) {
  const page = []
  let length = 0
  for (const tool of tools) {
    const listing = {
      name: tool.name,
      description: tool.description,
      inputSchema: tool.schema(),
      annotations: {
        readOnlyHint: tool.effect === 'read',
        destructiveHint: tool.effect === 'destructive' || tool.effectVaries === true,
      },
    }
    page.push(listing)
    length += JSON.stringify(listing).length
    if (length > PAGE_LENGTH) break
  }
  return page
}
