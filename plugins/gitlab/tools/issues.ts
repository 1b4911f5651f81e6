import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, requireChange, timeArg } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import {
  IssueRef,
  issuePath,
  labels,
  markdown,
  Project,
  projectPath,
  username,
  usernames,
} from './args.ts'
import { fromGitLabState, toGitLabState, toStateEvent } from './states.ts'
import { type User, userIds, usernamesOf } from './users.ts'

export interface Issue {
  iid: number
  project_id: number
  title: string
  description: string | null
  state: string
  author: User | null
  labels: string[]
  assignees?: User[]
  milestone: { title: string } | null
  due_date: string | null
  confidential: boolean
  user_notes_count: number
  created_at: string
  updated_at: string
  web_url: string
}

const issueOutline = (issue: Issue) => ({
  number: issue.iid,
  title: issue.title,
  state: fromGitLabState(issue.state),
  author: issue.author?.username,
  labels: issue.labels,
  assignees: usernamesOf(issue.assignees),
  comments: issue.user_notes_count,
  updatedAt: issue.updated_at,
  url: issue.web_url,
})

/** For a list that may span projects. */
export const withProject = (issue: Issue) => ({ project: issue.project_id, ...issueOutline(issue) })

export const listIssues = defineTool({
  name: 'gitlab_list_issues',
  description:
    'List GitLab issues by state, label, milestone or person, in one project or across all. With no project or person, it lists those assigned to you. For words in the text, use gitlab_search_issues.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['bugs', 'tickets', 'backlog', 'open issues', 'my issues', 'assigned to me'],
  inputSchema: Project.partial().extend({
    state: z.enum(['open', 'closed', 'all']).default('open').describe('Which ones to list.'),
    labels: labels('Only issues with all of these labels.'),
    milestone: text("A milestone's title.").optional(),
    assignee: username('A username.').optional(),
    creator: username("The author's username.").optional(),
    since: timeArg('Only issues updated after this.'),
    sort: z.enum(['created', 'updated']).default('created').describe('The date to sort by.'),
    ...pageArgs(),
  }),
  async handler(ctx, { project, assignee, creator, ...args }) {
    const target = project ? path`${projectPath({ project })}/issues` : path`/issues`
    const { items, nextCursor } = await getPage<Issue>(ctx, target, args, {
      scope: project || assignee || creator ? 'all' : 'assigned_to_me',
      state: toGitLabState(args.state),
      labels: args.labels?.join(',') || undefined,
      milestone: args.milestone,
      assignee_username: assignee,
      author_username: creator,
      updated_after: args.since,
      order_by: `${args.sort}_at`,
    })
    return { issues: items.map(withProject), nextCursor }
  },
})

export const getIssue = defineTool({
  name: 'gitlab_get_issue',
  description:
    'Read one GitLab issue with its whole description. For the discussion, use gitlab_list_issue_comments; without its number, gitlab_search_issues.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['bug', 'ticket', 'details', 'view', 'status', 'summarize'],
  inputSchema: IssueRef,
  async handler(ctx, args) {
    const issue = await api(ctx).get<Issue>(issuePath(args))
    return {
      ...issueOutline(issue),
      body: issue.description,
      milestone: issue.milestone?.title,
      dueDate: issue.due_date,
      confidential: issue.confidential,
      createdAt: issue.created_at,
    }
  },
})

const dueDate = z.iso.date().optional().describe('Such as 2027-01-31.')

export const createIssue = defineTool({
  name: 'gitlab_create_issue',
  description:
    'Open a new issue in a GitLab project, to report a bug or ask for a feature. GitLab may drop labels and assignees that you cannot set: the result shows what it kept.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['file a bug', 'ticket', 'raise', 'feature request'],
  inputSchema: Project.extend({
    title: text('One line.'),
    body: markdown('The description.').optional(),
    labels: labels('Label names.'),
    assignees: usernames('Usernames.').optional(),
    dueDate,
    confidential: z.boolean().optional().describe('Hides it from guests and the public.'),
  }),
  async handler(ctx, { project, body, assignees, dueDate, ...fields }) {
    const assignee_ids = await userIds(ctx, { project }, assignees)
    const json = { ...fields, description: body, due_date: dueDate, assignee_ids }
    return issueOutline(
      await api(ctx).post<Issue>(path`${projectPath({ project })}/issues`, { json }),
    )
  },
})

export const updateIssue = defineTool({
  name: 'gitlab_update_issue',
  description:
    'Edit, close, reopen, label or assign a GitLab issue. Fields left out stay as they are.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['resolve', 'rename', 'triage', 'ticket', 'bug', 'mark done'],
  inputSchema: IssueRef.extend({
    title: text('The new title.').optional(),
    body: markdown('Replaces the description.').optional(),
    state: z.enum(['open', 'closed']).optional().describe('Closes or reopens it.'),
    labels: labels('Replaces all labels: to add one, include those it has.'),
    assignees: usernames('Replaces all assignees: to add one, include those it has.').optional(),
    dueDate,
  }),
  async handler(ctx, args) {
    const json = requireChange({
      title: args.title,
      description: args.body,
      state_event: toStateEvent(args.state),
      labels: args.labels,
      assignee_ids: await userIds(ctx, args, args.assignees),
      due_date: args.dueDate,
    })
    return issueOutline(await api(ctx).put<Issue>(issuePath(args), { json }))
  },
})
