import {
  defineApi,
  type Page,
  type PageRequest,
  type Params,
  type Path,
  slicePage,
  type ToolContext,
} from '@workbench/plugin-sdk'

export const api = defineApi({
  name: 'Asana',
  baseUrl: 'https://app.asana.com/api/1.0',
  errorMessage: ({ status }, found) =>
    status === 402 ? `${found} (This needs a paid Asana plan. asana_list_tasks does not.)` : found,
})

/** Asana wraps every request and reply in `data`. */
export interface Wrapped<Data> {
  data: Data
  next_page?: { offset: string } | null
}

export interface Named {
  gid: string
  name: string
}

export const toNamed = ({ gid, name }: Named) => ({ id: gid, name })

export async function getPage<Item>(
  ctx: ToolContext,
  target: Path,
  { limit, cursor }: PageRequest,
  filters: Params = {},
): Promise<Page<Item>> {
  const query = { ...filters, limit, offset: cursor || undefined }
  const { data, next_page } = await api(ctx).get<Wrapped<Item[]>>(target, { query })
  return { items: data, nextCursor: next_page?.offset }
}

export const FULL_PAGE = 100
const PAGES_PER_CALL = 10

/** For a list that Asana cannot filter. Reads several pages a call, since most hold no match. */
export function getMatches<Item>(
  ctx: ToolContext,
  target: Path,
  page: PageRequest,
  filters: Params,
  isMatch: (item: Item) => boolean,
): Promise<Page<Item>> {
  return slicePage(page, async (start) => {
    const matches: Item[] = []
    let cursor = start
    for (let read = 0; read < PAGES_PER_CALL; read++) {
      const found = await getPage<Item>(ctx, target, { limit: FULL_PAGE, cursor }, filters)
      matches.push(...found.items.filter(isMatch))
      cursor = found.nextCursor
      if (!cursor) break
    }
    return { items: matches, nextCursor: cursor }
  })
}
