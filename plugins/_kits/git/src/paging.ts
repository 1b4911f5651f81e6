import {
  type Api,
  nextLink,
  type Page,
  type PageRequest,
  type Params,
  type Path,
  type Reply,
  type RequestOptions,
  type ToolContext,
  urlPaging,
} from '@workbench/plugin-sdk'

/** The largest page that the hosts give. */
export const FULL_PAGE = 100

export interface PagingOptions {
  /** The query parameter for the size of a page. */
  size: string
  /** The query parameters that say where the next page starts. */
  position: string[]
  /** For a host that wraps each list. By default the body is the list, and `Link` has the next URL. */
  unwrap?(body: unknown): { list: unknown; nextUrl?: string }
}

/** Reads a page at a time from a host that answers with the URL of the next. */
export function definePaging(api: (ctx: ToolContext) => Api, options: PagingOptions) {
  const { size, position, unwrap } = options
  const paging = urlPaging(size, ...position)
  const open = ({ body, headers }: Reply<unknown>) =>
    unwrap?.(body) ?? { list: body, nextUrl: nextLink(headers) }

  /** For a reply that holds more than the list, or a request that needs more than filters. */
  async function getPageBody<Body>(
    ctx: ToolContext,
    target: Path,
    { limit, cursor }: PageRequest,
    request: RequestOptions = {},
  ) {
    const query = { ...request.query, [size]: limit, ...paging.query(cursor) }
    const { list, nextUrl } = open(await api(ctx).json(target, { ...request, query }))
    return { body: list as Body, nextCursor: paging.nextCursor(nextUrl) }
  }

  async function getPage<Item>(
    ctx: ToolContext,
    target: Path,
    page: PageRequest,
    filters: Params = {},
  ): Promise<Page<Item>> {
    const { body, nextCursor } = await getPageBody<Item[]>(ctx, target, page, { query: filters })
    return { items: body, nextCursor }
  }

  return { getPage, getPageBody }
}
