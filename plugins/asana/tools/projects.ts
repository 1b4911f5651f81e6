import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getMatches, getPage, type Named, toNamed } from './api.ts'
import { text, workspaceId } from './args.ts'
import { hasWords } from './words.ts'
import { workspaceOf } from './workspaces.ts'

interface Project extends Named {
  team?: Named | null
  due_on?: string | null
  permalink_url: string
}

const toProject = (project: Project) => ({
  ...toNamed(project),
  team: project.team?.name,
  dueOn: project.due_on ?? undefined,
  url: project.permalink_url,
})

export const listProjects = defineTool({
  name: 'asana_list_projects',
  description:
    'List the projects of an Asana workspace or team, or find one by name. Gives the ids that asana_list_tasks and asana_create_task take.',
  integration: 'asana',
  effect: 'read',
  keywords: ['boards', 'initiatives', 'roadmap', 'search'],
  inputSchema: z.object({
    query: text('Only projects with these words in their name.').optional(),
    team: text("Only this team's projects. Its id, from asana_list_teams.").optional(),
    workspace: workspaceId,
    archived: z.boolean().default(false).describe('Archived projects in place of active ones.'),
    ...pageArgs(),
  }),
  async handler(ctx, { query, team, archived, ...args }) {
    const target = team
      ? path`/teams/${team}/projects`
      : path`/workspaces/${await workspaceOf(ctx, args)}/projects`
    const filters = { archived, opt_fields: 'name,team.name,due_on,permalink_url' }
    const { items, nextCursor } = query
      ? await getMatches<Project>(ctx, target, args, filters, ({ name }) => hasWords(name, query))
      : await getPage<Project>(ctx, target, args, filters)
    return { projects: items.map(toProject), nextCursor }
  },
})
