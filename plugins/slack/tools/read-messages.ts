import { defineTool, pageArgs, parseAside, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { get } from './api.ts'
import { channel, MessageRef, moment, threadTs } from './args.ts'
import { channelId } from './channels.ts'
import type { Message } from './message.ts'
import { readPage } from './paging.ts'

/** Converts in another thread, since a page may hold hundreds of long messages. */
export async function readMessages(ctx: ToolContext, messages: Message[], wholeTs?: string) {
  return parseAside(ctx, await import('./message-thread.ts'), 'toMessages', messages, wholeTs)
}

export const getChannelHistory = defineTool({
  name: 'slack_get_channel_history',
  description:
    'Read the messages of a Slack channel or direct conversation, newest first. slack_get_thread_replies gives the replies to one, or the whole of a truncated one. slack_lookup_user names a user id.',
  integration: 'slack',
  effect: 'read',
  keywords: [
    'catch up',
    'recent',
    'latest',
    'what did I miss',
    'summarize',
    'said',
    'chat log',
    'messages',
    'activity',
    "what's new",
    'happening',
  ],
  inputSchema: z.object({
    channel,
    after: moment('Only messages after this.').optional(),
    before: moment('Only messages before this.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const channel = await channelId(ctx, args.channel)
    const query = { channel, oldest: args.after, latest: args.before }
    const list = { method: 'conversations.history', field: 'messages', query }
    const { items, nextCursor } = await readPage<Message>(ctx, list, args)
    return { channel, messages: await readMessages(ctx, items), nextCursor }
  },
})

export const getThreadReplies = defineTool({
  name: 'slack_get_thread_replies',
  description:
    'Read a Slack thread: its first message in full, then the replies, oldest first. Also the way to open a link to a message.',
  integration: 'slack',
  effect: 'read',
  keywords: ['discussion', 'responses', 'answers', 'comments', 'follow-ups'],
  inputSchema: z.object({ channel, ts: threadTs("The thread's first message."), ...pageArgs() }),
  async handler(ctx, { ts, ...args }) {
    const channel = await channelId(ctx, args.channel)
    const list = { method: 'conversations.replies', field: 'messages', query: { channel, ts } }
    const { items, nextCursor } = await readPage<Message>(ctx, list, args)
    const messages = await readMessages(ctx, items, ts)
    return { channel, messages, nextCursor }
  },
})

export const getPermalink = defineTool({
  name: 'slack_get_permalink',
  description: 'Get the link to a Slack message, to cite it elsewhere.',
  integration: 'slack',
  effect: 'read',
  keywords: ['url', 'copy link', 'share', 'address', 'reference'],
  inputSchema: MessageRef,
  async handler(ctx, { channel, ts }) {
    const query = { channel: await channelId(ctx, channel), message_ts: ts }
    return { url: (await get<{ permalink: string }>(ctx, 'chat.getPermalink', query)).permalink }
  },
})
