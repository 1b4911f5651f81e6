import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getPageBody } from './api.ts'
import { type Issue, issueOutline } from './issues.ts'

interface Results<Item> {
  total_count: number
  incomplete_results: boolean
  items: Item[]
}

interface CodeHit {
  path: string
  html_url: string
  repository: { full_name: string }
  text_matches?: { fragment?: string }[]
}

const totals = ({ total_count, incomplete_results }: Results<unknown>) => ({
  total: total_count,
  incomplete: incomplete_results || undefined,
})

export const searchCode = defineTool({
  name: 'github_search_code',
  description:
    'Find which files on GitHub hold a word or symbol, on default branches only. GitHub allows 10 such searches a minute. Read a hit with github_get_content.',
  integration: 'github',
  effect: 'read',
  keywords: ['grep', 'usages', 'where is defined', 'function', 'source'],
  inputSchema: z.object({
    query: text(
      'Words and qualifiers, such as "parseConfig repo:acme/shop language:go path:src". Without repo:, org: or user:, all of GitHub is searched. No regular expressions.',
    ),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const { body, nextCursor } = await getPageBody<Results<CodeHit>>(
      ctx,
      path`/search/code`,
      args,
      {
        query: { q: args.query },
        headers: { accept: 'application/vnd.github.text-match+json' },
      },
    )
    const files = body.items.map((hit) => ({
      repo: hit.repository.full_name,
      path: hit.path,
      fragments: (hit.text_matches ?? []).map(({ fragment }) => fragment),
      url: hit.html_url,
    }))
    return { ...totals(body), files, nextCursor }
  },
})

export const searchIssues = defineTool({
  name: 'github_search_issues',
  description:
    'Search GitHub issues and pull requests across repositories by words, person, label or date. Use it for what is assigned to you, awaits your review, or may be a duplicate.',
  integration: 'github',
  effect: 'read',
  keywords: [
    'find bug',
    'my prs',
    'my issues',
    'mentions',
    'tickets',
    'already reported',
    'known problem',
  ],
  inputSchema: z.object({
    query: text(
      'Words and qualifiers, such as "is:issue is:open timeout repo:acme/shop" or "is:pr review-requested:@me". Include is:issue or is:pr. Others: author:, assignee:, label:, org:, created:>2026-01-31.',
    ),
    sort: z
      .enum(['created', 'updated', 'comments', 'reactions'])
      .optional()
      .describe('Newest or most first. By default, the best match.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    type Found = Results<Issue & { repository_url: string }>
    const query = { q: args.query, sort: args.sort }
    const { body, nextCursor } = await getPageBody<Found>(ctx, path`/search/issues`, args, {
      query,
    })
    const issues = body.items.map((issue) => ({
      repo: issue.repository_url.split('/').slice(-2).join('/'),
      ...issueOutline(issue),
    }))
    return { ...totals(body), issues, nextCursor }
  },
})
