import {
  type CatalogTool,
  contextOf,
  type Definition,
  type Provider,
  type ToolList,
} from '@workbench/core'
import type { Tool } from '@workbench/plugin-sdk'
import { type RegisteredTool, registerTool } from '@workbench/registry'
import { siteTools } from '@workbench/site-tools'
import type { SitesOptions } from '../options.ts'
import { isSite, type SiteSpec, toolOptionsOf } from '../spec.ts'

export type ProviderDeps = Pick<SitesOptions, 'apis' | 'blocklist'>

/** These tools need no browser, and would otherwise be a way round its blocked domains. */
async function refuseIfBlocked({ blocklist }: ProviderDeps, { spec }: Definition<SiteSpec>) {
  const refusalOf = await blocklist()
  for (const origin of spec.origins) {
    const refusal = refusalOf(new URL(origin).hostname)
    if (refusal) throw refusal
  }
}

/** Tools that are written as a plugin's are, as a site's own. */
export function providerOfTools(deps: ProviderDeps, site: Definition<SiteSpec>, given: Tool[]) {
  const { name, version, displayName, spec } = site
  const tools = given.map((it) => registerTool(it, { name, version, displayName, auth: spec.auth }))
  const list = { tools }
  return {
    tools: () => list,
    async call(tool, args, call) {
      await refuseIfBlocked(deps, site)
      return tool.handler(await contextOf(call), args)
    },
  } satisfies Provider<RegisteredTool>
}

/** A site keeps its learned tools when it moves, so they go to where it is now. */
const learnedOf = ({ learned, origins }: SiteSpec) =>
  learned && { ...learned, baseUrl: origins[0] ?? '', origins }

/** `get` and `send`, and then the learned tools, which the API driver runs. */
export function createProvider(deps: ProviderDeps, site: Definition<SiteSpec>): Provider {
  const learned = learnedOf(site.spec)
  const pages = providerOfTools(deps, site, siteTools(toolOptionsOf(site)))
  if (!learned) return pages

  const own = pages.tools().tools
  const api = deps.apis.openEmbedded({ ...site, spec: learned }, (row) =>
    isSite(row) ? learnedOf(row.spec) : undefined,
  )
  const joined = new WeakMap<ToolList, ToolList>()
  const findOwn = (toolName: string) => own.find((it) => it.name === toolName)
  return {
    async tools(viewer) {
      const list = await api.tools(viewer)
      const all: CatalogTool[] = [...own, ...list.tools]
      const both = joined.get(list) ?? { tools: all, incomplete: list.incomplete }
      joined.set(list, both)
      return both
    },
    tool: (toolName, ...rest) => findOwn(toolName) ?? api.tool?.(toolName, ...rest),
    async call(tool, args, call) {
      const mine = findOwn(tool.name)
      if (mine) return pages.call(mine, args, call)
      await refuseIfBlocked(deps, site)
      return api.call(tool, args, call)
    },
  }
}
