import { createMask, isRecord, stringifyJson } from '@workbench/common'
import type { McpGreeting, McpOffer } from '@workbench/core'
import type { Link } from '../upstream.ts'
import { AnyResult } from './any-result.ts'

type Fields = Record<string, unknown>

/** For each of the three lists. They are held for every person, and sent whole to their clients. */
const LIMITS = { items: 1000, length: 256 * 1024, pages: 50 }
const TIMEOUT_MS = 30_000
const MAX_REFUSAL_LENGTH = 300
const METHOD_NOT_FOUND = -32601

export interface FetchedOffer extends Omit<McpOffer, 'incomplete'> {
  greeting: McpGreeting
  /** Whether the server has more than fits the limits. */
  isCut: boolean
  /** The server's reason, if it refused one of the lists. The others are still given. */
  refusal?: string
}

interface List {
  items: Fields[]
  isCut: boolean
  refusal?: string
}

/** What a server says of itself, and its prompts and resources, with the secrets masked. */
export async function listOffer(link: Link): Promise<FetchedOffer> {
  const { client, secrets } = link
  const capabilities = client.getServerCapabilities() ?? {}
  const none: List = { items: [], isCut: false }
  const lists = await Promise.all([
    capabilities.prompts ? listAll(link, 'prompts/list', 'prompts') : none,
    capabilities.resources ? listAll(link, 'resources/list', 'resources') : none,
    capabilities.resources ? listAll(link, 'resources/templates/list', 'resourceTemplates') : none,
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
    refusal: lists.find((list) => list.refusal !== undefined)?.refusal,
  }
  const masked = createMask(secrets()).json(offer) as FetchedOffer
  // It is cut after masking, since half a secret would not be found.
  return { ...masked, refusal: masked.refusal?.slice(0, MAX_REFUSAL_LENGTH) }
}

async function listAll(link: Link, method: string, field: string): Promise<List> {
  const items: Fields[] = []
  let length = 0
  let cursor: unknown
  for (let pages = 0; pages < LIMITS.pages; pages++) {
    let page: Fields
    try {
      page = await link.client.request({ method, params: { cursor } }, AnyResult, {
        timeout: TIMEOUT_MS,
      })
    } catch (error) {
      const { code, message } = Object(error)
      // Many servers that have resources have no templates, and do not know the method.
      if (code === METHOD_NOT_FOUND) return { items, isCut: false }
      // Only JSON-RPC errors have a number as their code. Any other failure is the whole session's.
      if (typeof code !== 'number' || (await link.failure(error)).isForgotten) throw error
      return { items, isCut: false, refusal: String(message) }
    }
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
