import { path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { type Mailbox, parseAddresses } from './addresses.ts'
import { api } from './api.ts'
import { inThread } from './in-thread.ts'
import type { Message } from './message.ts'
import { loadMetadata, rawHeader, rowsOf } from './rows.ts'

/** An address under "Send mail as" in Gmail's settings. */
export interface Alias {
  sendAsEmail: string
  displayName?: string
  replyToAddress?: string
  isPrimary?: boolean
  isDefault?: boolean
  verificationStatus?: string
}

export interface Sender {
  from: Mailbox
  replyTo: Mailbox[]
  /** The address that the user signs in with. */
  emailAddress: string
}

const SENT_MESSAGES_TO_READ = 5

export async function loadAliases(ctx: ToolContext): Promise<Alias[]> {
  return (await api(ctx).get<{ sendAs: Alias[] }>(path`/settings/sendAs`)).sendAs
}

/**
 * Who a message is from, as Gmail's own page would choose: the alias that was asked for, or the one
 * that `original` was written to, or the default. The API adds neither the name nor the Reply-To.
 */
export async function senderOf(
  ctx: ToolContext,
  aliases: Alias[],
  asked?: Mailbox,
  original?: Message,
): Promise<Sender> {
  const usable = aliases.filter(({ verificationStatus }) => verificationStatus !== 'pending')
  const find = ({ address }: Mailbox) =>
    usable.find(({ sendAsEmail }) => sendAsEmail.toLowerCase() === address.toLowerCase())
  const primary = usable.find(({ isPrimary }) => isPrimary)
  const alias = asked
    ? find(asked)
    : (ownSide(original).map(find).find(Boolean) ??
      usable.find(({ isDefault }) => isDefault) ??
      primary)
  if (!alias) {
    // Gmail would send the message all the same, from the primary address.
    const known = usable.map(({ sendAsEmail }) => sendAsEmail).join(', ')
    const message = `Gmail cannot send as ${asked?.address}. Set from to one of: ${known}.`
    throw new ToolError('INVALID_ARGS', message)
  }
  const address = alias.sendAsEmail
  const emailAddress = primary?.sendAsEmail ?? address
  const name =
    asked?.name || alias.displayName || primary?.displayName || (await usualName(ctx, emailAddress))
  return {
    from: { name, address },
    replyTo: await parseAddresses(ctx, alias.replyToAddress),
    emailAddress,
  }
}

/** Where the user's own address may stand in a message, the likeliest first. */
function ownSide(message?: Message): Mailbox[] {
  if (!message) return []
  const { labelIds, from, to, cc, bcc, deliveredTo } = message
  return labelIds?.includes('SENT') ? from : [...to, ...cc, ...bcc, ...deliveredTo]
}

/**
 * The settings hold no name for an address that uses its Google account's, and reading that takes
 * another scope. Sent mail shows it. The commonest wins, so that a name given once does not stick.
 */
async function usualName(ctx: ToolContext, address: string): Promise<string> {
  const query = { q: `from:${address}`, labelIds: 'SENT', maxResults: SENT_MESSAGES_TO_READ }
  const { messages = [] } = await api(ctx).get<{ messages?: { id: string }[] }>(path`/messages`, {
    query,
  })
  const { rows } = await rowsOf(messages, async ({ id }) => {
    const [from] = await parseAddresses(ctx, rawHeader(await loadMetadata(ctx, id), 'from'))
    const isOwn = from?.address.toLowerCase() === address.toLowerCase()
    return { name: isOwn ? (await inThread(ctx, 'decodeRow', [from.name])).headers[0] : '' }
  })
  const names = rows.flatMap((row) => ('name' in row && row.name) || [])
  const count = (name: string) => names.filter((it) => it === name).length
  // Rows come newest first, so of equally common names the oldest wins.
  return names.toReversed().sort((a, b) => count(b) - count(a))[0] ?? ''
}
