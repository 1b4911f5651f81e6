// The mail libraries take seconds over some input that anyone can send, so they run through `inThread`.
import { decodeHTML } from 'entities'
import libmime from 'libmime'
import {
  type AddressObject,
  type Attachment,
  type StructuredHeader,
  simpleParser,
} from 'mailparser'
import parseAddressList from 'nodemailer/lib/addressparser'
import MailComposer from 'nodemailer/lib/mail-composer'

export const moduleUrl = import.meta.url

export interface Mailbox {
  name: string
  address: string
}

/** A plain part beside an HTML one, such as a list's footer, is converted and joins the HTML. */
const PARSING = { skipHtmlToText: true, skipTextLinks: true, keepCidLinks: true }

/** `raw` is the message in base64url, as Gmail gives it. */
export async function readMime(raw: string) {
  const email = await simpleParser(Buffer.from(raw, 'base64url'), PARSING)
  return {
    from: mailboxesOf(email.from),
    to: mailboxesOf(email.to),
    cc: mailboxesOf(email.cc),
    bcc: mailboxesOf(email.bcc),
    replyTo: mailboxesOf(email.replyTo),
    deliveredTo: mailboxesOf(email.headers.get('delivered-to') as AddressObject | undefined),
    subject: email.subject,
    messageIdHeader: email.messageId,
    inReplyTo: email.inReplyTo,
    references: [email.references ?? email.inReplyTo ?? []].flat(),
    text: email.text,
    html: email.html || undefined,
    attachments: email.attachments.map(toAttachment),
  }
}

/** A header's mailboxes, with groups opened. */
function mailboxesOf(header: AddressObject | AddressObject[] = []): Mailbox[] {
  return [header]
    .flat()
    .flatMap(({ value }) => value)
    .flatMap((entry) => entry.group ?? entry)
    .flatMap(({ name, address }) => (address ? { name, address } : []))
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
    content: part.content as Uint8Array,
  }
}

type Composable = NonNullable<ConstructorParameters<typeof MailComposer>[0]>

export function writeMime(mail: Composable): Promise<Uint8Array> {
  // A Buffer crosses threads as a plain Uint8Array.
  const attachments = mail.attachments?.map((part) => ({
    ...part,
    content: Buffer.from(part.content as Uint8Array),
  }))
  const message = new MailComposer({ ...mail, attachments, newline: '\r\n' }).compile()
  // Gmail has no envelope: it reads the hidden recipients from this header, and removes it.
  message.keepBcc = true
  return message.build()
}

export function textToHtml(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
  return `<div style="white-space: pre-wrap">${escaped}</div>`
}

const ADDRESS = /^[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;]+$/

/** The mailboxes in each text, or nothing for a text that would lose a recipient. */
export function readAddresses(texts: string[]): (Mailbox[] | undefined)[] {
  return texts.map((text) => {
    const found = parseAddressList(text, { flatten: true })
    // The parser takes the second of two addresses without a comma between for a name.
    const isSound = ({ name, address }: Mailbox) =>
      ADDRESS.test(address) &&
      (!name.includes('@') || name === address || text.includes(`"${name}"`))
    return found.length > 0 && found.every(isSound) ? found : undefined
  })
}

/** Decodes RFC 2047's encoded words in each header, and the entities in Gmail's snippet. */
export function decodeRow(headers: (string | undefined)[], snippet = '') {
  return {
    headers: headers.map((value) => value && libmime.decodeWords(value)),
    snippet: decodeHTML(snippet),
  }
}
