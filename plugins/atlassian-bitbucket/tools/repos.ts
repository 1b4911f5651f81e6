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
import { api, getPage, type Linked, quoted } from './api.ts'
import { Repo, repoPath, Workspace } from './args.ts'

interface Repository extends Linked {
  full_name: string
  description: string
  is_private: boolean
  language: string
  size: number
  mainbranch?: { name: string } | null
  project?: { key: string }
  parent?: { full_name: string } | null
  updated_on: string
}

const outline = (repo: Repository) => ({
  fullName: repo.full_name,
  description: repo.description,
  private: repo.is_private,
  defaultBranch: repo.mainbranch?.name,
  language: repo.language,
  updatedAt: repo.updated_on,
  url: repo.links.html.href,
})

const fetchRepo = (ctx: ToolContext, ref: Repo) => api(ctx).get<Repository>(repoPath(ref))

export async function defaultBranch(ctx: ToolContext, ref: Repo) {
  const { mainbranch } = await fetchRepo(ctx, ref)
  if (mainbranch) return mainbranch.name
  throw new ToolError('INVALID_ARGS', 'This repository has no default branch: it may be empty.')
}

export const listWorkspaces = defineTool({
  name: 'bitbucket_list_workspaces',
  description:
    'List the Bitbucket workspaces that you belong to. Start here when the workspace, which the other Bitbucket tools need, is not known.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['teams', 'organizations', 'slug', 'accounts'],
  inputSchema: z.object(pageArgs()),
  async handler(ctx, args) {
    type Access = { workspace: { slug: string }; administrator: boolean }
    const { items, nextCursor } = await getPage<Access>(ctx, path`/user/workspaces`, args)
    const workspaces = items.map((it) => ({
      workspace: it.workspace.slug,
      admin: it.administrator,
    }))
    return { workspaces, nextCursor }
  },
})

export const listRepos = defineTool({
  name: 'bitbucket_list_repos',
  description:
    "List or find the repositories of one Bitbucket workspace, most recently updated first. Use it to find a repository's exact slug.",
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['my repos', 'search', 'projects'],
  inputSchema: Workspace.extend({
    query: text('Only names that hold this.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, { workspace, query, ...page }) {
    const filters = { q: query && `name ~ ${quoted(query)}`, sort: '-updated_on' }
    const target = path`/repositories/${workspace}`
    const { items, nextCursor } = await getPage<Repository>(ctx, target, page, filters)
    return { repos: items.map(outline), nextCursor }
  },
})

export const getRepo = defineTool({
  name: 'bitbucket_get_repo',
  description:
    'Read the details of one Bitbucket repository: default branch, language, project and size. For its files, use bitbucket_get_file.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['repo info', 'about', 'main branch', 'fork', 'private'],
  inputSchema: Repo,
  async handler(ctx, args) {
    const repo = await fetchRepo(ctx, args)
    return {
      ...outline(repo),
      project: repo.project?.key,
      sizeBytes: repo.size,
      forkOf: repo.parent?.full_name,
    }
  },
})

export const listBranches = defineTool({
  name: 'bitbucket_list_branches',
  description:
    'List the branches of a Bitbucket repository, with the latest commit of each. Use it to find an exact branch name.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['refs', 'heads'],
  inputSchema: Repo.extend({ query: text('Only names that hold this.').optional(), ...pageArgs() }),
  async handler(ctx, { query, ...args }) {
    type Branch = { name: string; target: { hash: string } }
    const filters = { q: query && `name ~ ${quoted(query)}` }
    const page = await getPage<Branch>(ctx, path`${repoPath(args)}/refs/branches`, args, filters)
    const branches = page.items.map(({ name, target }) => ({ name, sha: target.hash }))
    return { branches, nextCursor: page.nextCursor }
  },
})

export const getCloneUrl = defineTool({
  name: 'bitbucket_get_clone_url',
  description:
    'Get a short-lived URL with which git can clone, fetch or push one Bitbucket repository. It is the way to commit changes. To read a single file, use bitbucket_get_file.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['git clone', 'git push', 'checkout', 'remote', 'download repo', 'work locally'],
  inputSchema: Repo.extend({ push: pushArg }),
  async handler(ctx, args) {
    const { full_name } = await fetchRepo(ctx, args)
    return cloneUrl(full_name, { push: args.push })
  },
})
