import { defineTool, excerpt, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getPage } from './api.ts'
import { Project, projectPath } from './args.ts'

interface Release {
  tag_name: string
  name: string
  description: string | null
  upcoming_release: boolean
  released_at: string
  _links: { self?: string }
}

export const listReleases = defineTool({
  name: 'gitlab_list_releases',
  description:
    'List the releases of a GitLab project, newest first, with their notes. Use it to find the latest version or what shipped in one.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['changelog', 'tags', 'versions', 'published'],
  inputSchema: Project.extend({
    fullNotes: z.boolean().default(false).describe('Return the whole notes, not just their start.'),
    ...pageArgs({ defaultLimit: 10 }),
  }),
  async handler(ctx, args) {
    const { items, nextCursor } = await getPage<Release>(
      ctx,
      path`${projectPath(args)}/releases`,
      args,
    )
    const releases = items.map(({ description, ...release }) => ({
      tag: release.tag_name,
      name: release.name,
      upcoming: release.upcoming_release,
      publishedAt: release.released_at,
      notes: args.fullNotes ? description : excerpt(description ?? '', 500),
      url: release._links.self,
    }))
    return { releases, nextCursor }
  },
})
