import type { Client } from '@modelcontextprotocol/client'
import { createMask, isRecord } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { declaredEffect } from '../effect.ts'

const MAX_TOOLS = 2000
const MAX_LENGTH = 4 * 2 ** 20
const MAX_PAGES = 200
const TIMEOUT_MS = 30_000

/** What is kept of a tool that a server lists. */
export interface ListedTool {
  name: string
  title?: string
  description?: string
  inputSchema: unknown
  effect: Effect
}

// The transport moves a page's tools to `unchecked`.
const PageSchema = z.object({ unchecked: z.array(z.unknown()), nextCursor: z.string().nullish() })

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined)

/** Every page of a server's tools. Past a limit, it gives those that fit and `complete: false`. */
export async function listTools(client: Client, secrets: () => string[]) {
  const tools = new Map<string, ListedTool>()
  const done = (complete: boolean) => ({ tools: [...tools.values()], complete })
  if (!client.getServerCapabilities()?.tools) return done(true)

  let length = 0
  let cursor: string | undefined
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const request = { method: 'tools/list', params: { cursor } }
    const page = await client.request(request, PageSchema, { timeout: TIMEOUT_MS })
    const mask = createMask(secrets())

    for (const tool of page.unchecked) {
      if (!isRecord(tool) || typeof tool.name !== 'string') continue
      const listed = {
        name: tool.name,
        title: textOf(tool.title),
        description: textOf(tool.description),
        inputSchema: tool.inputSchema,
        effect: declaredEffect(tool),
      } satisfies ListedTool
      length += JSON.stringify(listed).length
      if (tools.size >= MAX_TOOLS || length > MAX_LENGTH) return done(false)
      tools.set(tool.name, mask.json(listed) as ListedTool)
    }
    if (!page.nextCursor || page.nextCursor === cursor) return done(true)
    cursor = page.nextCursor
  }
  return done(false)
}
