import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, textPageArgs, timeArg } from '@workbench/plugin-sdk'
import { api, getPage } from './api.ts'
import { MrRef, mrPath, Project, projectPath } from './args.ts'
import { pageOfDiff } from './diffs.ts'

interface Commit {
  id: string
  title: string
  message: string
  author_name: string
  authored_date: string
  web_url: string
}

const outline = (commit: Commit) => ({
  sha: commit.id,
  subject: commit.title,
  author: commit.author_name,
  date: commit.authored_date,
  url: commit.web_url,
})

const commitsPath = (ref: Project) => path`${projectPath(ref)}/repository/commits`

export const listCommits = defineTool({
  name: 'gitlab_list_commits',
  description:
    'List the commits of a GitLab project, newest first, by branch, file, author or date. For what one changed, use gitlab_get_commit.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['history', 'git log', 'recent changes', 'who changed', 'pushed', 'landed'],
  inputSchema: Project.extend({
    ref: text(
      'A branch, tag or range such as "v1..v2". By default, the default branch.',
    ).optional(),
    path: text('Only commits that touch this file or folder.').optional(),
    author: text("The author's name or email address.").optional(),
    since: timeArg('Only commits after this.'),
    until: timeArg('Only commits before this.'),
    ...pageArgs(),
  }),
  async handler(ctx, { project, ref, limit, cursor, ...filters }) {
    const target = commitsPath({ project })
    const page = await getPage<Commit>(
      ctx,
      target,
      { limit, cursor },
      { ref_name: ref, ...filters },
    )
    return { commits: page.items.map(outline), nextCursor: page.nextCursor }
  },
})

export const getCommit = defineTool({
  name: 'gitlab_get_commit',
  description:
    'Read one GitLab commit: its whole message and its diff. Find its sha with gitlab_list_commits.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['git show', 'changeset', 'hash', 'revision'],
  inputSchema: Project.extend({
    ref: text('A commit sha, or a branch or tag for its latest commit.'),
    ...textPageArgs,
  }),
  async handler(ctx, args) {
    const commit = await api(ctx).get<Commit>(path`${commitsPath(args)}/${args.ref}`)
    const changes = await pageOfDiff(ctx, path`${commitsPath(args)}/${commit.id}/diff`, args)
    return { ...outline(commit), message: commit.message, ...changes }
  },
})

export const listMrCommits = defineTool({
  name: 'gitlab_list_mr_commits',
  description:
    'List the commits in a GitLab merge request, newest first. For the code they change, use gitlab_get_mr_diff.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['pull request', 'history', 'pushed'],
  inputSchema: MrRef.extend(pageArgs()),
  async handler(ctx, args) {
    const { items, nextCursor } = await getPage<Commit>(ctx, path`${mrPath(args)}/commits`, args)
    return { commits: items.map(outline), nextCursor }
  },
})
