import { pageQuery } from '@workbench/google-kit'
import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, id, type MessageRef } from './api.ts'
import { mailFrom } from './compose.ts'
import { addresses, Content, subject } from './compose-args.ts'
import { type DraftRef, saveDraft, sentOutline } from './deliver.ts'
import { loadMessage } from './message.ts'
import { listArgs, loadRow, rowsOf } from './rows.ts'

const Draft = z.object({ draftId: id('From google_gmail_draft or google_gmail_list_drafts.') })

export const draft = defineTool({
  name: 'google_gmail_draft',
  description:
    'Save an email as a Gmail draft without sending it, or replace an existing draft. Send it later with google_gmail_send_draft. To draft an answer, use google_gmail_reply with asDraft.',
  integration: 'google-gmail',
  effect: ({ draftId }) => (draftId ? 'destructive' : 'write'),
  keywords: [
    'prepare mail',
    'compose',
    'write up',
    'for review',
    'unsent',
    'edit draft',
    "don't send",
  ],
  inputSchema: Content.extend({
    to: addresses('The recipients.').optional(),
    subject,
    draftId: id('A draft to replace whole, recipients and attachments included.').optional(),
  }),
  async handler(ctx, { draftId, ...args }) {
    const mail = await mailFrom(args)
    if (!draftId) return saveDraft(ctx, mail, {})

    // A drafted reply must stay in its thread.
    const query = { format: 'minimal' }
    const { message } = await api(ctx).get<DraftRef>(path`/drafts/${draftId}`, { query })
    const { threadId, inReplyTo, references } = await loadMessage(ctx, message.id)
    return saveDraft(ctx, { ...mail, inReplyTo, references }, { draftId, threadId })
  },
})

export const listDrafts = defineTool({
  name: 'google_gmail_list_drafts',
  description:
    'List unsent Gmail drafts with their ids. To read one, pass its messageId to google_gmail_get.',
  integration: 'google-gmail',
  effect: 'read',
  keywords: ['unfinished emails', 'saved mail'],
  inputSchema: z.object(listArgs),
  async handler(ctx, args) {
    const query = { q: args.query, ...pageQuery(args, 'maxResults') }
    const page = await api(ctx).get<{ drafts?: DraftRef[]; nextPageToken?: string }>(
      path`/drafts`,
      { query },
    )
    const drafts = await rowsOf(page.drafts, async ({ id, message }) => ({
      draftId: id,
      ...(await loadRow(ctx, message.id)),
    }))
    return { drafts, nextCursor: page.nextPageToken }
  },
})

export const sendDraft = defineTool({
  name: 'google_gmail_send_draft',
  description: 'Send a saved Gmail draft as it stands, to the recipients that it names.',
  integration: 'google-gmail',
  effect: 'destructive',
  keywords: ['send it off', 'go ahead', 'prepared email'],
  inputSchema: Draft,
  async handler(ctx, { draftId }) {
    const json = { id: draftId }
    return sentOutline(await api(ctx).post<MessageRef>(path`/drafts/send`, { json }))
  },
})

export const deleteDraft = defineTool({
  name: 'google_gmail_delete_draft',
  description: 'Delete a Gmail draft for good. To trash a message, use google_gmail_modify.',
  integration: 'google-gmail',
  effect: 'destructive',
  keywords: ['discard', 'throw away', 'unsent email'],
  inputSchema: Draft,
  async handler(ctx, { draftId }) {
    await api(ctx).delete(path`/drafts/${draftId}`)
    return { draftId, deleted: true }
  },
})
