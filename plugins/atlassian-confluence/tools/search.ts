import { buildQuery, clause, textArg, textClause } from '@workbench/atlassian-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { confluence, getList, pageId, Site, spaceArg } from './confluence.ts'

const Search = Site.extend({
  text: textArg('Words anywhere in the page.').optional(),
  title: textArg('Words in the title.').optional(),
  space: spaceArg.optional(),
  labels: z.array(z.string().min(1)).default([]).describe('Only pages with all of these.'),
  parent: textArg("A page's id or link, to list its children.").optional(),
  contributor: textArg('"me" or an accountId: someone who wrote or edited it.').optional(),
  updatedSince: z.iso.date().optional().describe('A date, such as 2026-03-01.'),
  cql: textArg('CQL for anything else. The other filters narrow it. May have ORDER BY.').optional(),
  ...pageArgs(),
})

function toCql(args: z.infer<typeof Search>): string {
  const { condition, order } = buildQuery(args.cql, [
    'type = page',
    textClause('text', args.text),
    textClause('title', args.title),
    clause('space', args.space),
    ...args.labels.map((label) => clause('label', label)),
    args.parent && `parent = ${pageId(args.parent)}`,
    args.contributor?.toLowerCase() === 'me'
      ? 'contributor = currentUser()'
      : clause('contributor', args.contributor),
    clause('lastmodified', args.updatedSince, '>='),
  ])
  if (order) return `${condition} ${order}`
  // With words to look for, Confluence's own order puts the best match first.
  return args.text || args.title || args.cql ? condition : `${condition} ORDER BY lastmodified DESC`
}

interface Hit {
  content?: { id: string; title: string }
  excerpt?: string
  url: string
  lastModified: string
  resultGlobalContainer?: { title: string }
}

export const searchPages = defineTool({
  name: 'confluence_search_pages',
  description:
    'Find Confluence pages by words, title, space, label, parent or CQL. With no words, it lists the pages last updated. To read one, use confluence_get_page.',
  integration: 'atlassian-confluence',
  effect: 'read',
  keywords: [
    'wiki',
    'docs',
    'documentation',
    'knowledge base',
    'runbook',
    'look up',
    'child pages',
    'guide',
    'policy',
    'how to',
    'information',
  ],
  inputSchema: Search,
  async handler(ctx, args) {
    const cql = toCql(args)
    const connection = await confluence.connect(ctx, args.site, args.parent)
    const query = { cql, excerpt: 'highlight_unescaped' }
    const { items, nextCursor } = await getList<Hit>(
      connection,
      path`/rest/api/search`,
      args,
      query,
    )
    const pages = items.map((hit) => ({
      id: hit.content?.id,
      title: hit.content?.title,
      space: hit.resultGlobalContainer?.title,
      excerpt: hit.excerpt?.replace(/@@@(end)?hl@@@/g, ''),
      updatedAt: hit.lastModified,
      url: connection.webUrl + hit.url,
    }))
    return { cql, pages, nextCursor }
  },
})
