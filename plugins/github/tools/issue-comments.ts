import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, timeArg } from '@workbench/plugin-sdk'
import { api, getPage } from './api.ts'
import { IssueRef, issuePath } from './args.ts'
import type { User } from './users.ts'

export interface Comment {
  id: number
  user: User | null
  body: string
  created_at: string
  html_url: string
}

export const toComment = (comment: Comment) => ({
  id: comment.id,
  author: comment.user?.login,
  body: comment.body,
  createdAt: comment.created_at,
  url: comment.html_url,
})

export const listIssueComments = defineTool({
  name: 'github_list_issue_comments',
  description:
    'Read the discussion on a GitHub issue, oldest comment first. For a pull request, use github_list_pr_comments.',
  integration: 'github',
  effect: 'read',
  keywords: ['replies', 'thread', 'conversation', 'said'],
  inputSchema: IssueRef.extend({
    since: timeArg('Only comments updated after this.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const target = path`${issuePath(args)}/comments`
    const query = { since: args.since }
    const { items, nextCursor } = await getPage<Comment>(ctx, target, args, query)
    return { comments: items.map(toComment), nextCursor }
  },
})

export const addIssueComment = defineTool({
  name: 'github_add_issue_comment',
  description: 'Post a comment on a GitHub issue. For a pull request, use github_add_pr_comment.',
  integration: 'github',
  effect: 'write',
  keywords: ['reply', 'respond', 'note', 'ticket'],
  inputSchema: IssueRef.extend({ body: text('The comment, in Markdown.') }),
  async handler(ctx, args) {
    const target = path`${issuePath(args)}/comments`
    const comment = await api(ctx).post<Comment>(target, { json: { body: args.body } })
    return { id: comment.id, url: comment.html_url }
  },
})
