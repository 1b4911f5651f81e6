import { path, type ToolContext } from '@workbench/plugin-sdk'
import type { Attachment, StructuredHeader } from 'mailparser'
import { mailboxesOf, showAddresses } from './addresses.ts'
import { api, type MessageRef, webUrl } from './api.ts'
import { htmlToMarkdown } from './html.ts'

/** Gmail receives up to 50 MB, and sends it in base64. */
const MAX_RESPONSE_BYTES = 70_000_000

const PARTS_AS_SENT = { skipHtmlToText: true, skipTextToHtml: true, keepCidLinks: true }

export type Message = Awaited<ReturnType<typeof loadMessage>>

/** Parses the message as it was sent, so that each part is read in the charset that it names. */
export async function loadMessage(ctx: ToolContext, id: string) {
  const { raw, ...stored } = await api(ctx).get<MessageRef & { raw: string; internalDate: string }>(
    path`/messages/${id}`,
    { query: { format: 'raw' }, maxBytes: MAX_RESPONSE_BYTES },
  )
  const { simpleParser } = await import('mailparser')
  const email = await simpleParser(Buffer.from(raw, 'base64url'), PARTS_AS_SENT)
  return {
    ...stored,
    date: receivedAt(stored),
    from: mailboxesOf(email.from),
    to: mailboxesOf(email.to),
    cc: mailboxesOf(email.cc),
    bcc: mailboxesOf(email.bcc),
    replyTo: mailboxesOf(email.replyTo),
    subject: email.subject,
    messageIdHeader: email.messageId,
    inReplyTo: email.inReplyTo,
    references: [email.references ?? email.inReplyTo ?? []].flat(),
    text: email.text,
    html: email.html || undefined,
    attachments: email.attachments.map(toAttachment),
  }
}

function toAttachment(part: Attachment, index: number) {
  const type = part.headers.get('content-type') as StructuredHeader | undefined
  return {
    number: index + 1,
    filename: part.filename,
    mimeType: part.contentType,
    charset: type?.params.charset,
    /** The id by which the HTML shows an embedded picture. */
    cid: part.related ? part.cid : undefined,
    content: part.content,
  }
}

export function receivedAt({ internalDate }: { internalDate: string }): string {
  return new Date(Number(internalDate)).toISOString()
}

export async function bodyOf({ html, text }: Message, format: 'markdown' | 'text') {
  const usesHtml = html && (format === 'markdown' || !text?.trim())
  return usesHtml ? htmlToMarkdown(html) : (text ?? '').trimEnd()
}

export const attachmentOutline = (attachment: Message['attachments'][number]) => ({
  number: attachment.number,
  filename: attachment.filename,
  mimeType: attachment.mimeType,
  size: attachment.content.length,
})

export const messageOutline = (message: Message) => ({
  messageId: message.id,
  threadId: message.threadId,
  from: showAddresses(message.from),
  to: showAddresses(message.to),
  cc: showAddresses(message.cc),
  bcc: showAddresses(message.bcc),
  replyTo: showAddresses(message.replyTo),
  subject: message.subject,
  date: message.date,
  labelIds: message.labelIds,
  attachments: message.attachments.map(attachmentOutline),
  url: webUrl(message.threadId),
})
