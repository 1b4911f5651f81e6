import { z } from 'zod'
import { ToolError } from './tool-error.ts'

/** What `pageArgs` and `textPageArgs` give a handler. */
export interface PageRequest {
  limit: number
  cursor?: string
}

export interface Page<Item> {
  items: Item[]
  /** Absent on the last page. */
  nextCursor?: string
}

/** The `limit` and `cursor` arguments of a tool that lists. Spread them into its schema. */
export function pageArgs({ defaultLimit = 25, maxLimit = 100 } = {}) {
  return {
    limit: z.int().min(1).max(maxLimit).default(defaultLimit).describe('Most items to return.'),
    cursor: z
      .string()
      .optional()
      .describe('The nextCursor of the previous page. Keep the other arguments the same.'),
  }
}

/** The URL that a `Link` header marks as `rel="next"`. */
export function nextLink(headers: Headers): string | undefined {
  const links = (headers.get('link') ?? '').matchAll(/<([^>]*)>([^<]*)/g)
  return [...links].find(([, , params = '']) => /\brel="?next\b/i.test(params))?.[1]
}

/**
 * For a provider that answers with the URL of the next page. The cursor holds only the named
 * query parameters, so whatever an agent sends back cannot change the host, path or filters.
 */
export function urlPaging(...names: string[]) {
  return {
    nextCursor(nextUrl: string | null | undefined): string | undefined {
      if (!nextUrl) return undefined
      const { searchParams } = new URL(nextUrl, 'https://relative.invalid')
      const kept = [...searchParams].filter(([name]) => names.includes(name))
      if (kept.length === 0) {
        // Returning no cursor would make the agent think that the list is complete.
        const message = `The link to the next page has none of: ${names.join(', ')}.`
        throw new ToolError('TOOL_FAILED', message)
      }
      return String(new URLSearchParams(kept))
    },
    query(cursor: string | undefined): Record<string, string> {
      const params = [...new URLSearchParams(cursor)]
      if (params.some(([name]) => !names.includes(name))) throw badCursor()
      return Object.fromEntries(params)
    },
  }
}

/** For a provider that pages by offset or page number: the cursor is that number. */
export function numericCursor(cursor: string | undefined, first = 0): number {
  if (!cursor) return first
  if (!/^\d{1,15}$/.test(cursor)) throw badCursor()
  return Number(cursor)
}

/** For a provider that takes no page size: serves its pages, or its one list, `limit` at a time. */
export async function slicePage<Item>(
  { limit, cursor }: PageRequest,
  load: (providerCursor?: string) => Promise<{ items: Item[]; nextCursor?: string | null }>,
): Promise<Page<Item>> {
  const [, offset, providerCursor] = /^(\d+):(.*)$/s.exec(cursor || '0:') ?? []
  if (offset === undefined) throw badCursor()

  const page = await load(providerCursor || undefined)
  const end = Number(offset) + limit
  const items = page.items.slice(Number(offset), end)
  if (end < page.items.length) return { items, nextCursor: `${end}:${providerCursor}` }
  return page.nextCursor ? { items, nextCursor: `0:${page.nextCursor}` } : { items }
}

function badCursor(): ToolError {
  return new ToolError(
    'INVALID_ARGS',
    'This cursor did not come from this tool. Pass nextCursor unchanged, or leave it out to start over.',
  )
}
