import { isoTime } from './args.ts'
import { fromMrkdwn } from './from-mrkdwn.ts'

type Attachment = Partial<Record<'pretext' | 'title' | 'text' | 'fallback', string>>

interface Block {
  text?: { text: string }
  fields?: { text: string }[]
}

export interface Message {
  ts: string
  subtype?: string
  text?: string
  user?: string | null
  username?: string
  user_profile?: { real_name?: string }
  bot_profile?: { name?: string }
  thread_ts?: string
  reply_count?: number
  reactions?: { name: string; count: number }[]
  files?: { id: string; name?: string }[]
  attachments?: Attachment[]
  blocks?: Block[]
}

const MAX_LISTED_LENGTH = 4000

/** An app's alert often has its substance in blocks or attachments, and little as text. */
function wholeText({ text, blocks = [], attachments = [] }: Message): string {
  const inBlocks = blocks.flatMap(({ text, fields = [] }) => [text, ...fields])
  const attached = attachments.flatMap((it) => [it.pretext, it.title, it.text ?? it.fallback])
  const parts = new Set([text, ...inBlocks.map((part) => part?.text), ...attached])
  return fromMrkdwn([...parts].filter(Boolean).join('\n'))
}

export function toMessage(message: Message, { whole = false } = {}) {
  const characters = [...wholeText(message)]
  const truncated = !whole && characters.length > MAX_LISTED_LENGTH
  return {
    ts: message.ts,
    time: isoTime(message.ts),
    user: message.user ?? undefined,
    author: message.user_profile?.real_name ?? message.username ?? message.bot_profile?.name,
    subtype: message.subtype,
    text: (truncated ? characters.slice(0, MAX_LISTED_LENGTH) : characters).join(''),
    truncated: truncated || undefined,
    threadTs: message.thread_ts,
    replies: message.reply_count,
    reactions: message.reactions?.map(({ name, count }) => ({ name, count })),
    files: message.files?.map(({ id, name }) => ({ id, name })),
  }
}
