import { defineTool, excerpt, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getPage } from './api.ts'
import { Repo, repoPath } from './args.ts'

interface Release {
  tag_name: string
  name: string | null
  body?: string | null
  draft: boolean
  prerelease: boolean
  published_at: string | null
  html_url: string
}

export const listReleases = defineTool({
  name: 'github_list_releases',
  description:
    'List the releases of a GitHub repository, newest first, with their notes. Use it to find the latest version or what shipped in one.',
  integration: 'github',
  effect: 'read',
  keywords: ['changelog', 'tags', 'versions', 'published'],
  inputSchema: Repo.extend({
    fullNotes: z.boolean().default(false).describe('Return the whole notes, not just their start.'),
    ...pageArgs({ defaultLimit: 10 }),
  }),
  async handler(ctx, args) {
    const target = path`${repoPath(args)}/releases`
    const { items, nextCursor } = await getPage<Release>(ctx, target, args)
    const releases = items.map((release) => ({
      tag: release.tag_name,
      name: release.name,
      draft: release.draft,
      prerelease: release.prerelease,
      publishedAt: release.published_at,
      notes: args.fullNotes ? release.body : excerpt(release.body ?? '', 500),
      url: release.html_url,
    }))
    return { releases, nextCursor }
  },
})
