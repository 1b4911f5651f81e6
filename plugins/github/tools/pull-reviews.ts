import { text } from '@workbench/git-kit'
import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'
import { names, PullRef, pullPath } from './args.ts'
import { DiffPosition, toPosition } from './diff-position.ts'
import { awaitedReviewers, type Pull } from './pulls.ts'

export const createPrReview = defineTool({
  name: 'github_create_pr_review',
  description:
    'Submit a review of a GitHub pull request: approve it, request changes or only comment, with any notes on lines. You cannot approve your own. For a single remark, use github_add_pr_comment.',
  integration: 'github',
  effect: 'write',
  keywords: ['lgtm', 'sign off', 'reject', 'code review', 'approve', 'request changes'],
  inputSchema: PullRef.extend({
    event: z.enum(['APPROVE', 'REQUEST_CHANGES', 'COMMENT']).describe('The verdict.'),
    body: text('The summary, in Markdown. Only an approval may go without.').optional(),
    comments: z
      .array(DiffPosition.extend({ body: text('The comment, in Markdown.') }))
      .optional()
      .describe('Comments on lines of the diff.'),
    headSha: text('The commit that was reviewed. By default, the latest.').optional(),
  }).refine(({ event, body }) => event === 'APPROVE' || body, {
    path: ['body'],
    message: 'GitHub needs a body for any review but an approval.',
  }),
  async handler(ctx, args) {
    const comments = args.comments?.map(({ body, ...at }) => ({ body, ...toPosition(at) }))
    const json = { event: args.event, body: args.body, commit_id: args.headSha, comments }
    type Review = { id: number; state: string; html_url: string }
    const review = await api(ctx).post<Review>(path`${pullPath(args)}/reviews`, { json })
    return { id: review.id, verdict: review.state, url: review.html_url }
  },
})

export const requestPrReviewers = defineTool({
  name: 'github_request_pr_reviewers',
  description:
    'Ask people or teams to review a GitHub pull request. To review it yourself, use github_create_pr_review.',
  integration: 'github',
  effect: 'write',
  keywords: ['add reviewer', 'assign reviewer'],
  inputSchema: PullRef.extend({
    reviewers: names('Logins.').default([]),
    teams: names('Team slugs, without the organization.').default([]),
  }).refine(({ reviewers, teams }) => reviewers.length + teams.length > 0, {
    message: 'Name at least one reviewer or team.',
  }),
  async handler(ctx, args) {
    const json = { reviewers: args.reviewers, team_reviewers: args.teams }
    const pull = await api(ctx).post<Pull>(path`${pullPath(args)}/requested_reviewers`, { json })
    return { ...awaitedReviewers(pull), url: pull.html_url }
  },
})
