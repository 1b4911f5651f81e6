import { type ToolContext, ToolError } from '@workbench/plugin-sdk'
import type { MailComposerAttachment } from 'nodemailer/lib/mail-composer'
import { type Mailbox, parseAddresses } from './addresses.ts'
import type { Content } from './compose-args.ts'
import { htmlToMarkdown, markdownToHtml } from './html.ts'
import { asBuffer, inThread } from './in-thread.ts'
import type { Sender } from './sender.ts'

const MAX_ATTACHED_BYTES = 25_000_000

export interface Mail {
  from?: Mailbox
  to: Mailbox[]
  cc: Mailbox[]
  bcc: Mailbox[]
  subject?: string
  inReplyTo?: string
  references?: string[]
  text: string
  html?: string
  attachments: (MailComposerAttachment & { content: Buffer })[]
}

export type Outgoing = Mail & Sender

export async function mailFrom(
  ctx: ToolContext,
  args: Content & { to?: string | string[]; subject?: string },
) {
  const [from, second] = await parseAddresses(ctx, args.from)
  if (second) throw new ToolError('INVALID_ARGS', 'A message has one sender. Give one in from.')
  const mail: Mail = {
    from,
    to: await parseAddresses(ctx, args.to),
    cc: await parseAddresses(ctx, args.cc),
    bcc: await parseAddresses(ctx, args.bcc),
    subject: args.subject,
    ...(await bodiesOf(ctx, args)),
    attachments: args.attachments.map(({ filename, content, encoding, mimeType }) => ({
      filename,
      contentType: mimeType,
      content: Buffer.from(content, encoding === 'text' ? 'utf8' : 'base64'),
    })),
  }
  return mail
}

async function bodiesOf(ctx: ToolContext, { body, format }: Content) {
  if (format === 'text') return { text: body }
  if (format === 'html') return { text: await htmlToMarkdown(ctx, body), html: body }
  return { text: body, html: await markdownToHtml(ctx, body) }
}

export async function toMime(
  ctx: ToolContext,
  { emailAddress: _, ...mail }: Outgoing,
): Promise<Buffer> {
  const attached = mail.attachments.reduce((sum, { content }) => sum + content.length, 0)
  if (attached > MAX_ATTACHED_BYTES) {
    const message = `The attachments have ${attached} bytes, and Gmail takes ${MAX_ATTACHED_BYTES}. Send a link instead.`
    throw new ToolError('INVALID_ARGS', message)
  }
  return asBuffer(await inThread(ctx, 'writeMime', mail))
}
