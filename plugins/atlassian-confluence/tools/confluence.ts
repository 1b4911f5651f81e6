import { type Connection, defineProduct, siteArg, textArg } from '@workbench/atlassian-kit'
import {
  type PageRequest,
  type Path,
  path,
  type ToolContext,
  ToolError,
  urlPaging,
} from '@workbench/plugin-sdk'
import { z } from 'zod'

export const confluence = defineProduct('Confluence', '/wiki')

/** Loaded on first use, since the Markdown and XML parsers are large. */
export const storageFormat = () => import('./storage/index.ts')

export const V2 = path`/api/v2`

export const Site = z.object({ site: siteArg })
export const PageRef = Site.extend({
  page: textArg("The page's id, from confluence_search_pages, or a link to it."),
})
export const spaceArg = textArg("The space's key, such as ENG. From confluence_list_spaces.").regex(
  /^[^,]*$/,
  'Give one key.',
)

export function pageId(typed: string): string {
  const [, id] = /(?:^|\/pages\/(?:edit-v2\/)?|[?&]pageId=)(\d+)(?:$|[/?&#])/.exec(typed) ?? []
  if (id && (id === typed || /^https?:\/\//i.test(typed))) return id
  const message = `${JSON.stringify(typed)} is neither a page's id nor a link that holds one. Find the page with confluence_search_pages.`
  throw new ToolError('INVALID_ARGS', message)
}

export async function openPage(ctx: ToolContext, { site, page }: z.infer<typeof PageRef>) {
  const id = pageId(page)
  return { ...(await confluence.connect(ctx, site, page)), id, pagePath: path`${V2}/pages/${id}` }
}

export interface Linked {
  _links?: { webui?: string }
}

export const webLink = ({ webUrl }: Connection, { _links }: Linked) =>
  _links?.webui && webUrl + _links.webui

const paging = urlPaging('cursor', 'next', 'start')

export async function getList<Item>(
  { api }: Connection,
  target: Path,
  { limit, cursor }: PageRequest,
  filters: Record<string, string | undefined> = {},
) {
  const query = { ...filters, limit, ...paging.query(cursor) }
  const list = await api.get<{ results: Item[]; _links?: { next?: string } }>(target, { query })
  return { items: list.results, nextCursor: paging.nextCursor(list._links?.next) }
}
