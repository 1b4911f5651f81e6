import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import { Repo, repoPath } from './args.ts'
import type { User } from './users.ts'

interface Repository {
  full_name: string
  description: string | null
  private: boolean
  archived: boolean
  default_branch: string
  language: string | null
  pushed_at: string | null
  html_url: string
  topics?: string[]
  stargazers_count: number
  forks_count: number
  open_issues_count: number
  license: { spdx_id: string | null } | null
  parent?: { full_name: string }
  permissions?: { push: boolean }
}

const outline = (repo: Repository) => ({
  fullName: repo.full_name,
  description: repo.description,
  private: repo.private,
  archived: repo.archived,
  defaultBranch: repo.default_branch,
  language: repo.language,
  pushedAt: repo.pushed_at,
  url: repo.html_url,
})

/** Private repositories show only in the list made for that kind of owner. */
async function listOf(ctx: ToolContext, owner: string | undefined) {
  if (!owner) return { target: path`/user/repos` }
  const { login, type } = await api(ctx).get<User & { type: string }>(path`/users/${owner}`)
  if (type === 'Organization') return { target: path`/orgs/${login}/repos` }
  const me = await api(ctx).get<User>(path`/user`)
  if (me.login === login) return { target: path`/user/repos`, affiliation: 'owner' }
  return { target: path`/users/${login}/repos` }
}

export const listRepos = defineTool({
  name: 'github_list_repos',
  description:
    "List the GitHub repositories that you can reach, or those of one user or organization. Use it to find a repository's exact name.",
  integration: 'github',
  effect: 'read',
  keywords: ['my repos', 'projects', 'org'],
  inputSchema: z.object({
    owner: text('Only those of this user or organization.').optional(),
    sort: z
      .enum(['pushed', 'created', 'full_name'])
      .default('pushed')
      .describe('Dates sort newest first, names from A to Z.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const { target, affiliation } = await listOf(ctx, args.owner)
    const query = { affiliation, sort: args.sort }
    const { items, nextCursor } = await getPage<Repository>(ctx, target, args, query)
    return { repos: items.map(outline), nextCursor }
  },
})

export const getRepo = defineTool({
  name: 'github_get_repo',
  description:
    'Read the details of one GitHub repository: default branch, language, license, stars and whether you can push. For its files, use github_get_content.',
  integration: 'github',
  effect: 'read',
  keywords: ['repo info', 'about', 'forks', 'visibility', 'private', 'topics'],
  inputSchema: Repo,
  async handler(ctx, args) {
    const repo = await api(ctx).get<Repository>(repoPath(args))
    return {
      ...outline(repo),
      topics: repo.topics,
      stars: repo.stargazers_count,
      forks: repo.forks_count,
      openIssuesAndPrs: repo.open_issues_count,
      license: repo.license?.spdx_id,
      forkOf: repo.parent?.full_name,
      canPush: repo.permissions?.push,
    }
  },
})

export async function defaultBranch(ctx: ToolContext, repo: z.infer<typeof Repo>) {
  return (await api(ctx).get<Repository>(repoPath(repo))).default_branch
}
