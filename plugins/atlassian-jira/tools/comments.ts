import { markdownArg } from '@workbench/atlassian-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import type { AdfNode } from './adf/adf.ts'
import { IssueRef, MAX_TEXT, type OffsetPage, offsetPaging, openIssue, richText } from './jira.ts'
import { person, type User } from './users.ts'

interface Comment {
  id: string
  author?: User
  body: AdfNode
  created: string
  visibility?: { value: string }
}

const commentUrl = (issueUrl: string, id: string) => `${issueUrl}?focusedCommentId=${id}`

export const getComments = defineTool({
  name: 'jira_get_comments',
  description: 'Read the comments on a Jira issue, in Markdown. To reply, use jira_add_comment.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['ticket', 'discussion', 'replies', 'thread', 'what people said', 'latest update'],
  inputSchema: IssueRef.extend({
    order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first.'),
    ...pageArgs({ defaultLimit: 20, maxLimit: 50 }),
  }),
  async handler(ctx, args) {
    const paging = offsetPaging(args)
    const { api, issuePath, url } = await openIssue(ctx, args)
    const query = { ...paging.query, orderBy: args.order === 'newest' ? '-created' : 'created' }
    const target = path`${issuePath}/comment`
    const page = await api.get<OffsetPage & { comments: Comment[] }>(target, { query })
    const { toMarkdown } = await richText()
    const comments = page.comments.map(({ id, author, body, created, visibility }) => ({
      id,
      author: person(author),
      body: toMarkdown(body),
      visibleTo: visibility?.value,
      createdAt: created,
      url: commentUrl(url, id),
    }))
    return { comments, total: page.total, nextCursor: paging.nextCursor(comments, page) }
  },
})

export const addComment = defineTool({
  name: 'jira_add_comment',
  description:
    'Add a comment to a Jira issue. Everyone who can see the issue can read it. To mention someone, get their accountId from jira_search_users.',
  integration: 'atlassian-jira',
  effect: 'write',
  keywords: ['ticket', 'reply', 'leave a note', 'post an update', 'respond'],
  inputSchema: IssueRef.extend({
    body: markdownArg('The comment.', MAX_TEXT).regex(/\S/, 'A comment cannot be empty.'),
  }),
  async handler(ctx, args) {
    const json = { body: (await richText()).toAdf(args.body) }
    const { api, issuePath, url } = await openIssue(ctx, args)
    const { id } = await api.post<Comment>(path`${issuePath}/comment`, { json })
    return { id, url: commentUrl(url, id) }
  },
})
