import { DiffPosition, id, text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, ToolError } from '@workbench/plugin-sdk'
import { api, getPage, type Linked } from './api.ts'
import { PullRef, pullPath } from './args.ts'
import type { User } from './users.ts'

interface Comment extends Linked {
  id: number
  user?: User
  content: { raw: string }
  created_on: string
  deleted: boolean
  parent?: { id: number }
  /** `from` numbers a line of the old file, and `to` one of the new. */
  inline?: { path: string; from?: number | null; to?: number | null }
  resolution?: object | null
}

const toComment = ({ inline, ...comment }: Comment) => ({
  id: comment.id,
  author: comment.user?.display_name,
  body: comment.content.raw,
  createdAt: comment.created_on,
  path: inline?.path,
  line: inline?.to ?? inline?.from ?? undefined,
  replyTo: comment.parent?.id,
  resolved: comment.resolution ? true : undefined,
  url: comment.links.html.href,
})

export const listPrComments = defineTool({
  name: 'bitbucket_list_pr_comments',
  description:
    'Read the feedback on a Bitbucket pull request, oldest first: the conversation and comments on lines of code. Deleted ones are left out, so a page can be short. Answer with bitbucket_add_pr_comment.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['discussion', 'reviewers said', 'threads'],
  inputSchema: PullRef.extend(pageArgs({ defaultLimit: 50 })),
  async handler(ctx, args) {
    const { items, nextCursor } = await getPage<Comment>(
      ctx,
      path`${pullPath(args)}/comments`,
      args,
    )
    return { comments: items.filter(({ deleted }) => !deleted).map(toComment), nextCursor }
  },
})

export const addPrComment = defineTool({
  name: 'bitbucket_add_pr_comment',
  description:
    'Post one comment on a Bitbucket pull request: in its conversation, on a line of code, or as a reply. For a verdict, use bitbucket_approve_pr or bitbucket_request_changes.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: ['respond', 'inline', 'note', 'leave feedback'],
  inputSchema: PullRef.extend({
    body: text('The comment, in Markdown. Mention someone as @{uuid}.'),
    at: DiffPosition.optional().describe('Puts the comment on a line of the diff.'),
    replyTo: id('The id of the comment to answer.').optional(),
  }),
  async handler(ctx, { body, at, replyTo, ...ref }) {
    if (at && replyTo) throw new ToolError('INVALID_ARGS', 'Give either at or replyTo, not both.')
    const json = {
      content: { raw: body },
      inline: at && { path: at.path, [at.side === 'LEFT' ? 'from' : 'to']: at.line },
      parent: replyTo && { id: replyTo },
    }
    const { id, links } = await api(ctx).post<Comment>(path`${pullPath(ref)}/comments`, { json })
    return { id, url: links.html.href }
  },
})
