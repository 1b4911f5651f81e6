import { pushArg, text } from '@workbench/git-kit'
import {
  cloneUrl,
  defineTool,
  pageArgs,
  path,
  type ToolContext,
  ToolError,
} from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import { Project, pathOrId, projectPath } from './args.ts'

interface ProjectDetails {
  id: number
  path_with_namespace: string
  description: string | null
  visibility?: string
  archived?: boolean
  default_branch?: string | null
  last_activity_at: string
  web_url: string
  topics?: string[]
  star_count: number
  forks_count: number
  open_issues_count?: number
  forked_from_project?: { path_with_namespace: string }
}

const outline = (project: ProjectDetails) => ({
  id: project.id,
  fullName: project.path_with_namespace,
  description: project.description,
  visibility: project.visibility,
  archived: project.archived,
  defaultBranch: project.default_branch,
  activeAt: project.last_activity_at,
  url: project.web_url,
})

const fetchProject = (ctx: ToolContext, ref: Project) =>
  api(ctx).get<ProjectDetails>(projectPath(ref))

export async function defaultBranch(ctx: ToolContext, ref: Project) {
  const { default_branch } = await fetchProject(ctx, ref)
  if (default_branch) return default_branch
  throw new ToolError('INVALID_ARGS', 'This project has no default branch yet. Name a branch.')
}

export const listProjects = defineTool({
  name: 'gitlab_list_projects',
  description:
    'List the GitLab projects that you are a member of, or those of one group, most recently active first. To find one by name, use gitlab_search_projects.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['my repos', 'repositories', 'namespace'],
  inputSchema: z.object({
    group: pathOrId('Only those in this group, such as "acme/web", and its subgroups.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, { group, ...page }) {
    const target = group ? path`/groups/${group}/projects` : path`/projects`
    const scope = group ? { include_subgroups: true } : { membership: true }
    const query = { ...scope, order_by: 'last_activity_at' }
    const { items, nextCursor } = await getPage<ProjectDetails>(ctx, target, page, query)
    return { projects: items.map(outline), nextCursor }
  },
})

export const searchProjects = defineTool({
  name: 'gitlab_search_projects',
  description:
    'Find a GitLab project by words in its name, path or description. Gives the fullName that other tools take as project.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['find repo', 'repository', 'look up', 'project id'],
  inputSchema: z.object({
    query: text('Such as "shop" or "acme/shop".'),
    memberOnly: z
      .boolean()
      .default(true)
      .describe('false also finds public and internal projects.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const query = { search: args.query, search_namespaces: true, membership: args.memberOnly }
    const { items, nextCursor } = await getPage<ProjectDetails>(ctx, path`/projects`, args, query)
    return { projects: items.map(outline), nextCursor }
  },
})

export const getProject = defineTool({
  name: 'gitlab_get_project',
  description:
    'Read the details of one GitLab project: default branch, visibility, topics, stars and open issues. For its files, use gitlab_list_files.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['repo info', 'repository', 'about', 'forks', 'private'],
  inputSchema: Project,
  async handler(ctx, args) {
    const project = await fetchProject(ctx, args)
    return {
      ...outline(project),
      topics: project.topics,
      stars: project.star_count,
      forks: project.forks_count,
      openIssues: project.open_issues_count,
      forkOf: project.forked_from_project?.path_with_namespace,
    }
  },
})

export const getCloneUrl = defineTool({
  name: 'gitlab_get_clone_url',
  description:
    'Get a short-lived URL with which git can clone, fetch or push one GitLab project. For a single file, use gitlab_get_file.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['git clone', 'git push', 'checkout', 'remote', 'download repo', 'work locally'],
  inputSchema: Project.extend({ push: pushArg }),
  async handler(ctx, args) {
    const { path_with_namespace } = await fetchProject(ctx, args)
    return cloneUrl(path_with_namespace, { push: args.push })
  },
})
