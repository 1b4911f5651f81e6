import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { api, getPage } from './api.ts'
import { Project, projectPath } from './args.ts'
import { defaultBranch } from './projects.ts'

interface Branch {
  name: string
  protected: boolean
  merged: boolean
  commit: { id: string }
}

const toBranch = ({ name, commit, merged, ...branch }: Branch) => ({
  name,
  sha: commit.id,
  protected: branch.protected,
  merged,
})

const branchesPath = (ref: Project) => path`${projectPath(ref)}/repository/branches`

export const listBranches = defineTool({
  name: 'gitlab_list_branches',
  description:
    'List the branches of a GitLab project, with the latest commit of each and whether it is protected or merged. Use it to find an exact branch name.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['refs', 'heads'],
  inputSchema: Project.extend({
    query: text('Only names that hold this.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const query = { search: args.query }
    const { items, nextCursor } = await getPage<Branch>(ctx, branchesPath(args), args, query)
    return { branches: items.map(toBranch), nextCursor }
  },
})

export const createBranch = defineTool({
  name: 'gitlab_create_branch',
  description:
    'Create a branch in a GitLab project. To propose a change, follow it with gitlab_create_or_update_file and gitlab_create_mr.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['new branch', 'branch off', 'feature branch'],
  inputSchema: Project.extend({
    branch: text('The new name, such as "fix/login".'),
    from: text(
      'The branch, tag or commit to start from. By default, the default branch.',
    ).optional(),
  }),
  async handler(ctx, args) {
    const json = { branch: args.branch, ref: args.from ?? (await defaultBranch(ctx, args)) }
    const { name, commit } = await api(ctx).post<Branch>(branchesPath(args), { json })
    return { branch: name, from: json.ref, sha: commit.id }
  },
})
