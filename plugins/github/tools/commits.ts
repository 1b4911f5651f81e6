import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, timeArg } from '@workbench/plugin-sdk'
import { getPage, getPageBody } from './api.ts'
import { Repo, repoPath } from './args.ts'
import { type ChangedFile, includePatch, toChangedFiles } from './changed-files.ts'
import type { User } from './users.ts'

interface Commit {
  sha: string
  html_url: string
  author: Partial<User> | null
  commit: { message: string; author: { name?: string; date?: string } | null }
  files?: ChangedFile[]
}

const outline = ({ sha, html_url, author, commit }: Commit) => ({
  sha,
  author: author?.login ?? commit.author?.name,
  date: commit.author?.date,
  url: html_url,
})

export const listCommits = defineTool({
  name: 'github_list_commits',
  description:
    'List the commits of a GitHub repository, newest first, by branch, file, author or date. For what one changed, use github_get_commit.',
  integration: 'github',
  effect: 'read',
  keywords: ['history', 'git log', 'recent changes', 'who changed', 'pushed', 'landed'],
  inputSchema: Repo.extend({
    ref: text('A branch, tag or commit. By default, the default branch.').optional(),
    path: text('Only commits that touch this file or folder.').optional(),
    author: text('A login or email address.').optional(),
    since: timeArg('Only commits after this.'),
    until: timeArg('Only commits before this.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const { ref, author, since, until } = args
    const query = { sha: ref, path: args.path, author, since, until }
    const target = path`${repoPath(args)}/commits`
    const { items, nextCursor } = await getPage<Commit>(ctx, target, args, query)
    const commits = items.map((commit) => ({
      ...outline(commit),
      subject: commit.commit.message.split(/\r?\n/)[0],
    }))
    return { commits, nextCursor }
  },
})

export const getCommit = defineTool({
  name: 'github_get_commit',
  description:
    'Read one GitHub commit: its whole message and the files it changed. Find its sha with github_list_commits.',
  integration: 'github',
  effect: 'read',
  keywords: ['git show', 'changeset', 'hash', 'revision'],
  inputSchema: Repo.extend({
    ref: text('A commit sha, or a branch or tag for its latest commit.'),
    includePatch,
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const target = path`${repoPath(args)}/commits/${args.ref}`
    const { body, nextCursor } = await getPageBody<Commit>(ctx, target, args)
    const files = toChangedFiles(body.files ?? [], args.includePatch)
    return { ...outline(body), message: body.commit.message, files, nextCursor }
  },
})
