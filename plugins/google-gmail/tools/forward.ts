import { defineTool } from '@workbench/plugin-sdk'
import { showAddresses } from './addresses.ts'
import { messageId } from './api.ts'
import { mailFrom, type Outgoing } from './compose.ts'
import { addresses, asDraft, Content } from './compose-args.ts'
import { saveDraft, sendMail } from './deliver.ts'
import { textToHtml } from './html.ts'
import { bodyOf, carriedOver, loadMessage, type Message } from './message.ts'
import { loadAliases, senderOf } from './sender.ts'

export const forward = defineTool({
  name: 'google_gmail_forward',
  description:
    'Forward an email in Gmail to someone else, with its attachments and an optional note, or save that as a draft.',
  integration: 'google-gmail',
  effect: ({ asDraft }) => (asDraft ? 'write' : 'destructive'),
  keywords: ['fwd', 'pass on', 'pass along', 'share mail'],
  inputSchema: Content.extend({
    messageId,
    to: addresses('The recipients.'),
    body: Content.shape.body.default('').describe('A note above the forwarded message.'),
    asDraft,
  }),
  async handler(ctx, args) {
    const note = await mailFrom(ctx, args)
    const original = await loadMessage(ctx, args.messageId)
    const sender = await senderOf(ctx, await loadAliases(ctx), note.from, original)
    const heading = headingOf(original)
    const text = await bodyOf(ctx, original, 'text')
    const mail: Outgoing = {
      ...note,
      ...sender,
      subject: `Fwd: ${original.subject ?? ''}`,
      text: `${note.text}\n\n${heading}${text}`.trimStart(),
      html: [
        note.html ?? (await textToHtml(ctx, note.text)),
        await textToHtml(ctx, heading),
        original.html ?? (await textToHtml(ctx, text)),
      ].join('\n'),
      attachments: [...original.attachments.map(carriedOver), ...note.attachments],
    }
    return args.asDraft ? saveDraft(ctx, mail, {}) : sendMail(ctx, mail)
  },
})

function headingOf({ from, date, subject, to, cc }: Message): string {
  const fields = {
    From: showAddresses(from),
    Date: date,
    Subject: subject,
    To: showAddresses(to),
    Cc: showAddresses(cc),
  }
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}: ${value}` : [],
  )
  return `---------- Forwarded message ----------\n${lines.join('\n')}\n\n`
}
