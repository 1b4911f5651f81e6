import { defineTool, type ToolContext } from '@workbench/plugin-sdk'
import type { z } from 'zod'
import { post } from './api.ts'
import { MessageRef, text } from './args.ts'
import { channelId } from './channels.ts'

const Reaction = MessageRef.extend({
  emoji: text('The name of the emoji, such as "thumbsup" or "white_check_mark".')
    .regex(/^\P{Extended_Pictographic}+$/u, 'Slack takes the name of an emoji, such as "thumbsup".')
    .transform((name) => name.replace(/^:|:$/g, '')),
})

async function react(ctx: ToolContext, method: string, args: z.output<typeof Reaction>) {
  const { ts, emoji } = args
  const channel = await channelId(ctx, args.channel)
  await post(ctx, method, { channel, timestamp: ts, name: emoji })
  return { channel, ts, emoji }
}

export const addReaction = defineTool({
  name: 'slack_add_reaction',
  description: 'React to a Slack message with an emoji.',
  integration: 'slack',
  effect: 'write',
  keywords: ['thumbs up', 'like', 'acknowledge', 'check mark', 'heart', 'upvote'],
  inputSchema: Reaction,
  handler: (ctx, args) => react(ctx, 'reactions.add', args),
})

export const removeReaction = defineTool({
  name: 'slack_remove_reaction',
  description: "Take the user's own emoji reaction off a Slack message.",
  integration: 'slack',
  effect: 'write',
  keywords: ['unreact', 'unlike', 'undo', 'take back', 'clear'],
  inputSchema: Reaction,
  handler: (ctx, args) => react(ctx, 'reactions.remove', args),
})
