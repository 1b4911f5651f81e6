import { id, text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, requireChange, timeArg } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import { IssueRef, issuePath, names, Repo, repoPath, stateFilter } from './args.ts'
import { logins, type User } from './users.ts'

export interface Issue {
  number: number
  title: string
  body?: string | null
  state: string
  state_reason?: string | null
  user: User | null
  labels: (string | { name: string })[]
  assignees?: User[] | null
  milestone: { number: number; title: string } | null
  comments: number
  created_at: string
  updated_at: string
  html_url: string
  pull_request?: object
}

export const issueOutline = (issue: Issue) => ({
  number: issue.number,
  title: issue.title,
  state: issue.state,
  isPullRequest: issue.pull_request ? true : undefined,
  author: issue.user?.login,
  labels: issue.labels.map((label) => (typeof label === 'string' ? label : label.name)),
  assignees: logins(issue.assignees),
  comments: issue.comments,
  updatedAt: issue.updated_at,
  url: issue.html_url,
})

export const listIssues = defineTool({
  name: 'github_list_issues',
  description:
    'List the issues of one GitHub repository by state, label or person. Pull requests are left out, so a page can be short or empty and still have a nextCursor. For words in the text, or several repositories, use github_search_issues.',
  integration: 'github',
  effect: 'read',
  keywords: ['bugs', 'tickets', 'backlog', 'open issues'],
  inputSchema: Repo.extend({
    state: stateFilter,
    labels: z
      .array(
        z.string().regex(/^[^,]+$/, 'GitHub would read a comma as the start of another label.'),
      )
      .optional()
      .describe('Only issues with all of these labels.'),
    assignee: text('A login, "none" for unassigned or "*" for assigned.').optional(),
    creator: text("The author's login.").optional(),
    since: timeArg('Only issues updated after this.'),
    sort: z.enum(['created', 'updated', 'comments']).optional().describe('Newest or most first.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const { state, assignee, creator, since, sort } = args
    const labels = args.labels?.join(',') || undefined
    const query = { state, labels, assignee, creator, since, sort }
    const target = path`${repoPath(args)}/issues`
    const { items, nextCursor } = await getPage<Issue>(ctx, target, args, query)
    return { issues: items.filter((issue) => !issue.pull_request).map(issueOutline), nextCursor }
  },
})

export const getIssue = defineTool({
  name: 'github_get_issue',
  description:
    'Read one GitHub issue with its whole description. For the discussion, use github_list_issue_comments; without its number, github_search_issues.',
  integration: 'github',
  effect: 'read',
  keywords: ['bug', 'ticket', 'details', 'view', 'status', 'summarize'],
  inputSchema: IssueRef,
  async handler(ctx, args) {
    const issue = await api(ctx).get<Issue>(issuePath(args))
    const { milestone } = issue
    return {
      ...issueOutline(issue),
      body: issue.body,
      stateReason: issue.state_reason,
      milestone: milestone && { number: milestone.number, title: milestone.title },
      createdAt: issue.created_at,
    }
  },
})

export const createIssue = defineTool({
  name: 'github_create_issue',
  description:
    'Open a new issue in a GitHub repository, to report a bug or ask for a feature. Without push access GitHub drops labels and assignees: the result shows what it kept.',
  integration: 'github',
  effect: 'write',
  keywords: ['file a bug', 'ticket', 'raise', 'feature request'],
  inputSchema: Repo.extend({
    title: text('One line.'),
    body: z.string().optional().describe('The description, in Markdown.'),
    labels: names('Label names.').optional(),
    assignees: names('Logins.').optional(),
    milestone: id("A milestone's number.").optional(),
  }),
  async handler(ctx, { owner, repo, ...json }) {
    const target = path`${repoPath({ owner, repo })}/issues`
    return issueOutline(await api(ctx).post<Issue>(target, { json }))
  },
})

export const updateIssue = defineTool({
  name: 'github_update_issue',
  description:
    'Edit, close, reopen, label or assign a GitHub issue. It also sets the labels and assignees of a pull request. Fields left out stay as they are.',
  integration: 'github',
  effect: 'write',
  keywords: ['resolve', 'rename', 'triage', 'ticket', 'bug', 'mark done'],
  inputSchema: IssueRef.extend({
    title: text('The new title.').optional(),
    body: z.string().optional().describe('Replaces the description. Markdown.'),
    state: z.enum(['open', 'closed']).optional().describe('Closes or reopens it.'),
    stateReason: z
      .enum(['completed', 'not_planned', 'duplicate', 'reopened'])
      .optional()
      .describe('Why the state changes.'),
    labels: names('Replaces all labels: to add one, include those it has.').optional(),
    assignees: names('Replaces all assignees: to add one, include those it has.').optional(),
    milestone: id("A milestone's number, or null for none.").nullable().optional(),
  }),
  async handler(ctx, { owner, repo, number, stateReason, ...changes }) {
    const json = requireChange({ ...changes, state_reason: stateReason })
    return issueOutline(await api(ctx).patch<Issue>(issuePath({ owner, repo, number }), { json }))
  },
})
