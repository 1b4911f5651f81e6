import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, requireChange } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import {
  labels,
  MrRef,
  markdown,
  mrPath,
  Project,
  projectPath,
  username,
  usernames,
} from './args.ts'
import { defaultBranch } from './projects.ts'
import { fromGitLabState, toGitLabState, toStateEvent } from './states.ts'
import { type User, userIds, usernamesOf } from './users.ts'

export interface MergeRequest {
  iid: number
  project_id: number
  title: string
  description: string | null
  state: string
  draft: boolean
  author: User | null
  source_branch: string
  target_branch: string
  sha: string
  merge_commit_sha: string | null
  squash_commit_sha: string | null
  labels: string[]
  assignees?: User[] | null
  reviewers?: User[] | null
  merge_user: User | null
  detailed_merge_status: string
  has_conflicts: boolean
  changes_count: string | null
  head_pipeline?: { id: number; status: string } | null
  diff_refs: { base_sha: string; start_sha: string; head_sha: string } | null
  updated_at: string
  web_url: string
}

export interface Approvals {
  approved_by: { user: User }[]
}

export const approvers = ({ approved_by }: Approvals) =>
  approved_by.map(({ user }) => user.username)

export const mrOutline = (mr: MergeRequest) => ({
  number: mr.iid,
  title: mr.title,
  state: fromGitLabState(mr.state),
  draft: mr.draft,
  author: mr.author?.username,
  reviewers: usernamesOf(mr.reviewers),
  head: mr.source_branch,
  base: mr.target_branch,
  updatedAt: mr.updated_at,
  url: mr.web_url,
})

export const listMrs = defineTool({
  name: 'gitlab_list_mrs',
  description:
    'List GitLab merge requests by state, branch, author or reviewer, in one project or across all, newest first. With no project or person, it lists those you opened. For what awaits your review, pass your username from gitlab_get_me as reviewer.',
  integration: 'gitlab',
  effect: 'read',
  keywords: [
    'open mrs',
    'my mrs',
    'pull requests',
    'merged',
    'pending',
    'to review',
    'waiting for review',
  ],
  inputSchema: Project.partial().extend({
    state: z
      .enum(['open', 'merged', 'closed', 'all'])
      .default('open')
      .describe('Which ones to list.'),
    query: text('Words in the title or description.').optional(),
    author: username('A username.').optional(),
    reviewer: username('A username.').optional(),
    head: text('Only from this branch.').optional(),
    base: text('Only into this branch.').optional(),
    sort: z.enum(['created', 'updated']).default('created').describe('The date to sort by.'),
    ...pageArgs(),
  }),
  async handler(ctx, { project, author, reviewer, ...args }) {
    const target = project
      ? path`${projectPath({ project })}/merge_requests`
      : path`/merge_requests`
    const { items, nextCursor } = await getPage<MergeRequest>(ctx, target, args, {
      scope: project || author || reviewer ? 'all' : 'created_by_me',
      state: toGitLabState(args.state),
      search: args.query,
      author_username: author,
      reviewer_username: reviewer,
      source_branch: args.head,
      target_branch: args.base,
      order_by: `${args.sort}_at`,
    })
    const mergeRequests = items.map((mr) => ({ project: mr.project_id, ...mrOutline(mr) }))
    return { mergeRequests, nextCursor }
  },
})

export const getMr = defineTool({
  name: 'gitlab_get_mr',
  description:
    'Read one GitLab merge request: description, who approved, its pipeline and what keeps it from merging. For the code, use gitlab_get_mr_diff.',
  integration: 'gitlab',
  effect: 'read',
  keywords: [
    'details',
    'conflicts',
    'mergeable',
    'approvals',
    'view',
    'pull request',
    'author',
    'status',
    'summarize',
  ],
  inputSchema: MrRef,
  async handler(ctx, args) {
    const [mr, approvals] = await Promise.all([
      api(ctx).get<MergeRequest>(mrPath(args)),
      api(ctx).get<Approvals>(path`${mrPath(args)}/approvals`),
    ])
    const pipeline = mr.head_pipeline
    return {
      ...mrOutline(mr),
      body: mr.description,
      headSha: mr.sha,
      labels: mr.labels,
      assignees: usernamesOf(mr.assignees),
      approvedBy: approvers(approvals),
      mergeableState: mr.detailed_merge_status,
      hasConflicts: mr.has_conflicts,
      changedFiles: mr.changes_count,
      pipeline: pipeline && { pipelineId: pipeline.id, state: pipeline.status },
      mergedBy: mr.merge_user?.username,
    }
  },
})

const DRAFT_MARK = /^(draft:|\[draft\]|\(draft\))/i

export const createMr = defineTool({
  name: 'gitlab_create_mr',
  description:
    'Open a GitLab merge request from a branch that already holds the commits, and ask for reviews.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['new mr', 'pull request', 'propose changes', 'submit', 'raise'],
  inputSchema: Project.extend({
    title: text('One line.'),
    head: text('The source branch, with the changes.'),
    base: text('The target branch, to merge into. By default, the default branch.').optional(),
    body: markdown('The description.').optional(),
    draft: z.boolean().optional().describe('Open it as a draft.'),
    labels: labels('Label names.'),
    reviewers: usernames('Usernames.').optional(),
    assignees: usernames('Usernames.').optional(),
  }),
  async handler(ctx, { title, ...args }) {
    const json = {
      title: args.draft && !DRAFT_MARK.test(title) ? `Draft: ${title}` : title,
      source_branch: args.head,
      target_branch: args.base ?? (await defaultBranch(ctx, args)),
      description: args.body,
      labels: args.labels,
      reviewer_ids: await userIds(ctx, args, args.reviewers),
      assignee_ids: await userIds(ctx, args, args.assignees),
    }
    const target = path`${projectPath(args)}/merge_requests`
    return mrOutline(await api(ctx).post<MergeRequest>(target, { json }))
  },
})

export const updateMr = defineTool({
  name: 'gitlab_update_mr',
  description:
    'Edit, retarget, label or reopen a GitLab merge request, or set its reviewers. Fields left out stay as they are. To close it, use gitlab_close_mr.',
  integration: 'gitlab',
  effect: 'write',
  keywords: [
    'rename',
    'request review',
    'assign',
    'mark ready',
    'draft',
    'pull request',
    'change description',
    'target branch',
  ],
  inputSchema: MrRef.extend({
    title: text('The new title. It is a draft while this starts with "Draft:".').optional(),
    body: markdown('Replaces the description.').optional(),
    state: z.literal('open').optional().describe('Reopens it.'),
    base: text('The new branch to merge into.').optional(),
    labels: labels('Replaces all labels.'),
    reviewers: usernames('Replaces all reviewers: to add one, include those it has.').optional(),
    assignees: usernames('Replaces all assignees.').optional(),
  }),
  async handler(ctx, args) {
    const json = requireChange({
      title: args.title,
      description: args.body,
      state_event: toStateEvent(args.state),
      target_branch: args.base,
      labels: args.labels,
      reviewer_ids: await userIds(ctx, args, args.reviewers),
      assignee_ids: await userIds(ctx, args, args.assignees),
    })
    return mrOutline(await api(ctx).put<MergeRequest>(mrPath(args), { json }))
  },
})
