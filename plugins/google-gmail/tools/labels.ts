import {
  defineTool,
  pageArgs,
  path,
  slicePage,
  type ToolContext,
  ToolError,
} from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, id } from './api.ts'

interface Label {
  id: string
  name: string
  type?: string
}

const labelOutline = ({ id, name, type }: Label) => ({ id, name, type })

async function loadLabels(ctx: ToolContext): Promise<Label[]> {
  return (await api(ctx).get<{ labels?: Label[] }>(path`/labels`)).labels ?? []
}

export const labels = defineTool({
  name: 'google_gmail_labels',
  description: "List the labels of a Gmail mailbox, Gmail's own and the user's, with their ids.",
  integration: 'google-gmail',
  effect: 'read',
  keywords: ['mail folders', 'tags', 'categories'],
  inputSchema: z.object(pageArgs({ defaultLimit: 100, maxLimit: 500 })),
  async handler(ctx, args) {
    const page = await slicePage(args, async () => ({ items: await loadLabels(ctx) }))
    return { labels: page.items.map(labelOutline), nextCursor: page.nextCursor }
  },
})

export const createLabel = defineTool({
  name: 'google_gmail_create_label',
  description: 'Create a Gmail label. To put it on emails, use google_gmail_modify.',
  integration: 'google-gmail',
  effect: 'write',
  keywords: ['new mail folder', 'new tag'],
  inputSchema: z.object({ name: id('A slash nests it, as in Clients/Acme.') }),
  async handler(ctx, { name }) {
    const json = { name, labelListVisibility: 'labelShow', messageListVisibility: 'show' }
    return labelOutline(await api(ctx).post<Label>(path`/labels`, { json }))
  },
})

const labelNames = (description: string) =>
  z.array(z.string().trim().min(1)).max(100).default([]).describe(description)

export const modify = defineTool({
  name: 'google_gmail_modify',
  description:
    'Archive, trash, star, label or mark emails as read or unread in Gmail, by changing their labels. Archive: remove INBOX. Mark read: remove UNREAD. Star: add STARRED. Delete: add TRASH. Junk: add SPAM.',
  integration: 'google-gmail',
  // Gmail empties both after 30 days.
  effect: ({ addLabels }) =>
    addLabels.some((name) => /^(trash|spam)$/i.test(name)) ? 'destructive' : 'write',
  keywords: [
    'move to folder',
    'tag',
    'flag',
    'file away',
    'clean up inbox',
    'bin',
    'restore',
    'archive',
    'star',
    'label',
    'mark as read',
    'delete email',
    'spam',
    'delete',
    'trash',
  ],
  inputSchema: z
    .object({
      messageIds: z
        .array(id('An id.'))
        .min(1)
        .max(1000)
        .optional()
        .describe('From google_gmail_list.'),
      threadId: id('Changes a whole conversation, in place of messageIds.').optional(),
      addLabels: labelNames('Names or ids of labels to add.'),
      removeLabels: labelNames('Names or ids of labels to remove.'),
    })
    .refine((args) => !args.messageIds !== !args.threadId, 'Give either messageIds or threadId.')
    .refine(
      (args) => args.addLabels.length + args.removeLabels.length > 0,
      'Give a label to add or remove.',
    ),
  async handler(ctx, { messageIds, threadId, addLabels, removeLabels }) {
    const known = await loadLabels(ctx)
    const json = {
      addLabelIds: addLabels.map((name) => labelId(known, name)),
      removeLabelIds: removeLabels.map((name) => labelId(known, name)),
    }
    if (threadId) await api(ctx).post(path`/threads/${threadId}/modify`, { json })
    else await api(ctx).post(path`/messages/batchModify`, { json: { ...json, ids: messageIds } })
    return { messageIds, threadId, added: json.addLabelIds, removed: json.removeLabelIds }
  },
})

function labelId(known: Label[], given: string): string {
  const fold = (name: string) => name.normalize().toLowerCase()
  const label =
    known.find(({ id }) => id === given) ?? known.find(({ name }) => fold(name) === fold(given))
  if (label) return label.id
  throw new ToolError(
    'INVALID_ARGS',
    `There is no label ${JSON.stringify(given)}. See google_gmail_labels, or use google_gmail_create_label.`,
  )
}
