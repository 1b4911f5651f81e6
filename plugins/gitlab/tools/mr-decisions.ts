import { text } from '@workbench/git-kit'
import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'
import { MrRef, mrPath } from './args.ts'
import { type Approvals, approvers, type MergeRequest, mrOutline } from './mrs.ts'
import { fromGitLabState } from './states.ts'

const headSha = text('From gitlab_get_mr. Refuses if more was pushed since.').optional()

export const approveMr = defineTool({
  name: 'gitlab_approve_mr',
  description:
    'Approve a GitLab merge request, without merging it. GitLab answers 401 if you may not approve it, or already have.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['lgtm', 'sign off', 'thumbs up', 'review', 'pull request'],
  inputSchema: MrRef.extend({ headSha }),
  async handler(ctx, args) {
    const json = { sha: args.headSha }
    const approvals = await api(ctx).post<Approvals>(path`${mrPath(args)}/approve`, { json })
    return { number: args.number, approvedBy: approvers(approvals) }
  },
})

export const mergeMr = defineTool({
  name: 'gitlab_merge_mr',
  description:
    'Merge a GitLab merge request into its target branch, now or once its pipeline passes. This cannot be undone, so look at gitlab_get_mr first.',
  integration: 'gitlab',
  effect: 'destructive',
  keywords: ['squash', 'land', 'ship', 'auto-merge', 'pull request'],
  inputSchema: MrRef.extend({
    method: z
      .enum(['merge', 'squash'])
      .optional()
      .describe('By default, as the merge request is set.'),
    message: text('The message of the merge or squash commit.').optional(),
    headSha,
    deleteBranch: z.boolean().optional().describe('Delete the source branch afterwards.'),
    autoMerge: z
      .boolean()
      .optional()
      .describe('Wait for the pipeline. merged is false until then.'),
  }),
  async handler(ctx, { method, message, autoMerge, ...args }) {
    const json = {
      squash: method && method === 'squash',
      merge_commit_message: message,
      squash_commit_message: message,
      sha: args.headSha,
      should_remove_source_branch: args.deleteBranch,
      auto_merge: autoMerge,
      // An older instance ignores auto_merge, and would merge at once.
      merge_when_pipeline_succeeds: autoMerge,
    }
    const mr = await api(ctx).put<MergeRequest>(path`${mrPath(args)}/merge`, { json })
    const merged = mr.state === 'merged'
    // A fast-forward makes no commit of its own.
    const sha = merged ? (mr.merge_commit_sha ?? mr.squash_commit_sha ?? mr.sha) : undefined
    return { merged, sha, state: fromGitLabState(mr.state), url: mr.web_url }
  },
})

export const closeMr = defineTool({
  name: 'gitlab_close_mr',
  description:
    'Close a GitLab merge request without merging it. Its branch stays, and gitlab_update_mr can reopen it.',
  integration: 'gitlab',
  effect: 'write',
  keywords: ['abandon', 'decline', 'reject', 'withdraw', 'pull request'],
  inputSchema: MrRef,
  async handler(ctx, args) {
    const json = { state_event: 'close' }
    return mrOutline(await api(ctx).put<MergeRequest>(mrPath(args), { json }))
  },
})
