import type { Apis } from '@workbench/apis'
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
import { type SiteSpec, toolOptionsOf } from '../spec.ts'

/** Tools that are written as a plugin's are, as a site's own. */
export function providerOfTools(site: Definition<SiteSpec>, given: Tool[]) {
  const { name, version, displayName, spec } = site
  const tools = given.map((it) => registerTool(it, { name, version, displayName, auth: spec.auth }))
  const list = { tools }
  return {
    tools: () => list,
    call: async (tool, args, call) => tool.handler(await contextOf(call), args),
  } satisfies Provider<RegisteredTool>
}

/** `get` and `send`, and then the learned tools, which the API driver runs. */
export function createProvider(site: Definition<SiteSpec>, apis: Pick<Apis, 'driver'>): Provider {
  const { origins, learned } = site.spec
  const pages = providerOfTools(site, siteTools(toolOptionsOf(site)))
  if (!learned) return pages

  const own = pages.tools().tools
  const api = apis.driver.open({
    ...site,
    spec: { ...learned, baseUrl: origins[0] ?? '', origins },
  })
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
    call(tool, args, call) {
      const mine = findOwn(tool.name)
      return mine ? pages.call(mine, args, call) : api.call(tool, args, call)
    },
  }
}
