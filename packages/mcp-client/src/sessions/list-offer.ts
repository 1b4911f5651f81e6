import type { Client } from '@modelcontextprotocol/client'
import { createMask, isRecord, stringifyJson } from '@workbench/common'
import type { McpGreeting, McpOffer } from '@workbench/core'
import { z } from 'zod'
import type { Link } from '../upstream.ts'

type Fields = Record<string, unknown>

/** For each of the three lists. They are held for every person, and sent whole to their clients. */
const LIMITS = { items: 1000, length: 256 * 1024, pages: 50 }
const TIMEOUT_MS = 30_000
const METHOD_NOT_FOUND = -32601
const Page = z.custom<Fields>(isRecord)

export interface FetchedOffer extends Omit<McpOffer, 'incomplete'> {
  greeting: McpGreeting
  /** Whether the server has more than fits the limits. */
  isCut: boolean
}

/** What a server says of itself, and its prompts and resources, with the secrets masked. */
export async function listOffer({ client, secrets }: Link): Promise<FetchedOffer> {
  const capabilities = client.getServerCapabilities() ?? {}
  const none = { items: [], isCut: false }
  const lists = await Promise.all([
    capabilities.prompts ? listAll(client, 'prompts/list', 'prompts') : none,
    capabilities.resources ? listAll(client, 'resources/list', 'resources') : none,
    capabilities.resources
      ? listAll(client, 'resources/templates/list', 'resourceTemplates')
      : none,
  ])
  const offer: FetchedOffer = {
    greeting: {
      serverInfo: client.getServerVersion(),
      capabilities,
      instructions: client.getInstructions(),
    },
    prompts: lists[0].items,
    resources: lists[1].items,
    resourceTemplates: lists[2].items,
    isCut: lists.some((list) => list.isCut),
  }
  return createMask(secrets()).json(offer) as FetchedOffer
}

async function listAll(client: Client, method: string, field: string) {
  const items: Fields[] = []
  let length = 0
  let cursor: unknown
  for (let pages = 0; pages < LIMITS.pages; pages++) {
    const page = await client
      .request({ method, params: { cursor } }, Page, { timeout: TIMEOUT_MS })
      .catch((error): Fields => {
        // Many servers that have resources have no templates, and do not know the method.
        if (error.code === METHOD_NOT_FOUND) return {}
        throw error
      })
    for (const item of [page[field]].flat().filter(isRecord)) {
      length += stringifyJson(item).length
      if (length > LIMITS.length || items.length === LIMITS.items) return { items, isCut: true }
      items.push(item)
    }
    if (!page.nextCursor || page.nextCursor === cursor) return { items, isCut: false }
    cursor = page.nextCursor
  }
  return { items, isCut: true }
}
