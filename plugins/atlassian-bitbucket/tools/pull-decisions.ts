import { text } from '@workbench/git-kit'
import { defineTool, type Path, path, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'
import { PullRef, pullPath } from './args.ts'
import { outline, type Participant, type Pull } from './pulls.ts'

async function review(ctx: ToolContext, target: Path) {
  const { user, state } = await api(ctx).post<Participant>(target)
  return { reviewer: user.display_name, verdict: state }
}

const toMerge = ({ state, merge_commit, links }: Pull) => ({
  merged: state === 'MERGED',
  sha: merge_commit?.hash,
  url: links.html.href,
})

export const approvePr = defineTool({
  name: 'bitbucket_approve_pr',
  description: 'Approve a Bitbucket pull request, without merging it.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: ['lgtm', 'sign off', 'thumbs up', 'review'],
  inputSchema: PullRef,
  handler: (ctx, args) => review(ctx, path`${pullPath(args)}/approve`),
})

export const requestChanges = defineTool({
  name: 'bitbucket_request_changes',
  description:
    'Mark a Bitbucket pull request as needing changes. It stays open. Say what should change with bitbucket_add_pr_comment.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: ['needs work', 'block', 'send back', 'review'],
  inputSchema: PullRef,
  handler: (ctx, args) => review(ctx, path`${pullPath(args)}/request-changes`),
})

export const declinePr = defineTool({
  name: 'bitbucket_decline_pr',
  description:
    'Close a Bitbucket pull request without merging it. It cannot be reopened: to ask for fixes, use bitbucket_request_changes.',
  integration: 'atlassian-bitbucket',
  effect: 'destructive',
  keywords: ['reject', 'abandon', 'withdraw'],
  inputSchema: PullRef,
  handler: async (ctx, args) => outline(await api(ctx).post<Pull>(path`${pullPath(args)}/decline`)),
})

export const mergePr = defineTool({
  name: 'bitbucket_merge_pr',
  description:
    'Merge a Bitbucket pull request. This cannot be undone, so look at bitbucket_list_pr_checks first. A slow merge is pending: give its taskId to bitbucket_get_merge_status.',
  integration: 'atlassian-bitbucket',
  effect: 'destructive',
  keywords: ['squash', 'rebase', 'land', 'ship'],
  inputSchema: PullRef.extend({
    method: z
      .enum([
        'merge',
        'squash',
        'fast_forward',
        'squash_fast_forward',
        'rebase_fast_forward',
        'rebase_merge',
      ])
      .optional()
      .describe('By default, as Bitbucket chooses. The repository must allow it.'),
    message: text('The commit message.').optional(),
    deleteBranch: z
      .boolean()
      .optional()
      .describe('Delete the source branch. By default, as the pull request is set.'),
  }),
  async handler(ctx, { method, message, deleteBranch, ...ref }) {
    const json = {
      type: 'pullrequest_merge_parameters',
      merge_strategy: method === 'merge' ? 'merge_commit' : method,
      message,
      close_source_branch: deleteBranch,
    }
    const reply = await api(ctx).json<Pull>(path`${pullPath(ref)}/merge`, { method: 'POST', json })
    if (reply.status !== 202) return toMerge(reply.body)
    const taskId = reply.headers.get('location')?.match(/\/task-status\/([^/?]+)/)?.[1]
    return { merged: false, pending: true, taskId }
  },
})

export const getMergeStatus = defineTool({
  name: 'bitbucket_get_merge_status',
  description:
    'Learn how a merge that bitbucket_merge_pr left pending has ended. A failed one gives its reason as an error.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['merge task', 'poll', 'finished merging'],
  inputSchema: PullRef.extend({ taskId: text('From bitbucket_merge_pr.') }),
  async handler(ctx, args) {
    const target = path`${pullPath(args)}/merge/task-status/${args.taskId}`
    const { merge_result } = await api(ctx).get<{ merge_result?: Pull }>(target)
    return merge_result ? toMerge(merge_result) : { merged: false, pending: true }
  },
})
