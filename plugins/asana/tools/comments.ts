import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getMatches, type Named, type Wrapped } from './api.ts'
import { taskId, text } from './args.ts'

/** A comment, or Asana's own record of a change. */
interface Story {
  gid: string
  type: string
  text: string
  created_at: string
  created_by?: Named | null
}

export const listComments = defineTool({
  name: 'asana_list_comments',
  description: 'Read the comments on an Asana task, oldest first, and optionally its history.',
  integration: 'asana',
  effect: 'read',
  keywords: ['discussion', 'replies', 'said', 'activity', 'stories', 'feedback'],
  inputSchema: z.object({
    task: taskId(),
    includeActivity: z.boolean().default(false).describe('Changes too, such as who assigned it.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const { items, nextCursor } = await getMatches<Story>(
      ctx,
      path`/tasks/${args.task}/stories`,
      args,
      { opt_fields: 'type,text,created_at,created_by.name' },
      ({ type }) => args.includeActivity || type === 'comment',
    )
    const comments = items.map((story) => ({
      id: story.gid,
      type: story.type,
      author: story.created_by?.name,
      text: story.text,
      createdAt: story.created_at,
    }))
    return { comments, nextCursor }
  },
})

export const addComment = defineTool({
  name: 'asana_add_comment',
  description: 'Post a comment on an Asana task. Its followers are notified.',
  integration: 'asana',
  effect: 'write',
  keywords: ['reply', 'respond', 'leave a note', 'write', 'story'],
  inputSchema: z.object({ task: taskId(), text: text('The comment, as plain text.') }),
  async handler(ctx, { task, text }) {
    const json = { data: { text } }
    const { data } = await api(ctx).post<Wrapped<Story>>(path`/tasks/${task}/stories`, { json })
    return { id: data.gid, task, createdAt: data.created_at }
  },
})
