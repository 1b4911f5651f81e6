import { defineTool, type Params, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { post } from './api.ts'
import { channel, MessageRef, threadTs } from './args.ts'
import { channelId } from './channels.ts'
import { compose, MAX_LENGTH, markdown, notify } from './compose.ts'
import { person, userId } from './users.ts'

async function chat(ctx: ToolContext, method: string, form: Params) {
  const { channel, ts } = await post<{ channel: string; ts: string }>(ctx, method, form)
  return { channel, ts }
}

/** Keeps Slack from finding mentions in the text, as chat.update otherwise would. */
const AS_WRITTEN = { parse: 'none' }

export const sendMessage = defineTool({
  name: 'slack_send_message',
  description:
    'Post a message to a Slack channel as the user, or reply in a thread. To write to a person, use slack_send_dm.',
  integration: 'slack',
  effect: 'write',
  keywords: [
    'post',
    'say',
    'tell the team',
    'announce',
    'notify',
    'let know',
    'respond',
    'channel',
    'write',
  ],
  inputSchema: z.object({
    channel,
    text: markdown('The message.'),
    threadTs: threadTs('The first message of the thread to reply in.').optional(),
    alsoToChannel: z.boolean().optional().describe('Shows a reply in the channel too.'),
    notify,
  }),
  async handler(ctx, args) {
    return chat(ctx, 'chat.postMessage', {
      ...AS_WRITTEN,
      text: await compose(args, MAX_LENGTH.message),
      channel: await channelId(ctx, args.channel),
      thread_ts: args.threadTs,
      reply_broadcast: args.alsoToChannel || undefined,
    })
  },
})

export const sendDm = defineTool({
  name: 'slack_send_dm',
  description:
    'Send a direct message to one person in Slack, as the user. The result names the conversation, which other tools take as channel.',
  integration: 'slack',
  effect: 'write',
  keywords: [
    'ping',
    'privately',
    'pm',
    'tell someone',
    'ask',
    'note to self',
    'colleague',
    'message',
    'write to',
  ],
  inputSchema: z.object({ user: person, text: markdown('The message.') }),
  async handler(ctx, args) {
    const text = await compose(args, MAX_LENGTH.message)
    const users = await userId(ctx, args.user)
    const opened = await post<{ channel: { id: string } }>(ctx, 'conversations.open', { users })
    return chat(ctx, 'chat.postMessage', { ...AS_WRITTEN, text, channel: opened.channel.id })
  },
})

export const updateMessage = defineTool({
  name: 'slack_update_message',
  description: "Replace the whole text of one of the user's own Slack messages.",
  integration: 'slack',
  effect: 'destructive',
  keywords: ['edit', 'fix typo', 'correct', 'reword', 'change'],
  inputSchema: MessageRef.extend({ text: markdown('The new text.'), notify }),
  async handler(ctx, args) {
    return chat(ctx, 'chat.update', {
      ...AS_WRITTEN,
      text: await compose(args, MAX_LENGTH.edit),
      channel: await channelId(ctx, args.channel),
      ts: args.ts,
    })
  },
})

export const deleteMessage = defineTool({
  name: 'slack_delete_message',
  description: 'Delete a Slack message for good. To correct one, use slack_update_message.',
  integration: 'slack',
  effect: 'destructive',
  keywords: ['remove', 'unsend', 'retract', 'take down'],
  inputSchema: MessageRef,
  async handler(ctx, { channel, ts }) {
    const deleted = await chat(ctx, 'chat.delete', { channel: await channelId(ctx, channel), ts })
    return { ...deleted, deleted: true }
  },
})
