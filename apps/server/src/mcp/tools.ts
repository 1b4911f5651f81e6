import { stringifyJson } from '@workbench/common'
import type { Caller } from '@workbench/core'
import type { Gateway, MetaCall, MetaReply } from '@workbench/gateway'
import { VERSION } from '../product.ts'

export const SERVER_INFO = { name: 'workbench', version: VERSION }

/** Who is asking, and the integrations whose tools they want listed directly. */
export interface McpClient {
  caller: Caller
  exposed: string[]
}

export type McpTools = ReturnType<typeof createMcpTools>
type RunTool = (call: MetaCall, args: unknown) => Promise<ReturnType<typeof toResult>>

function toResult({ value, texts = [], images = [], isError }: MetaReply) {
  const said = [stringifyJson(value), ...texts].map((text) => ({ type: 'text' as const, text }))
  const content = [...said, ...images]
  return isError ? { content, isError } : { content }
}

/** The gateway's tools as an MCP client lists and calls them. */
export function createMcpTools({ metaTools, exposedTools }: Gateway) {
  const byName = new Map(metaTools.map((tool) => [tool.listing.name, tool]))
  const listings = metaTools.map(({ listing }) => listing)

  return {
    /** The result of a tools/list. */
    async list({ caller, exposed }: McpClient, cursor?: string) {
      const { tools, nextCursor, incomplete } = await exposedTools.list(caller, exposed, cursor)
      const direct = tools.filter(({ name }) => !byName.has(name))
      return {
        tools: cursor ? direct : [...listings, ...direct],
        nextCursor,
        ...(incomplete.length > 0 && { _meta: { 'workbench/incomplete': incomplete } }),
      }
    },

    find({ exposed }: McpClient, name: string): RunTool | undefined {
      const tool = byName.get(name)
      if (tool) return async (call, args) => toResult(await tool.call(call, args))
      if (exposed.length === 0) return undefined
      return async (call, args) => toResult(await exposedTools.call(call, name, args))
    },

    /** Whether the tool reports progress while it waits. */
    streams: (name: string) => byName.get(name)?.streams ?? false,
  }
}
