import { pageArgs, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, type MessageRef, webUrl } from './api.ts'
import { receivedAt } from './message.ts'

export const listArgs = {
  query: z
    .string()
    .optional()
    .describe(
      'As in the Gmail search box: words, in:inbox, is:unread, from:ana, subject:"…", label:work, has:attachment, newer_than:7d, after:2026/03/01.',
    ),
  // Gmail lists only ids, so each row costs a request.
  ...pageArgs({ defaultLimit: 10, maxLimit: 50 }),
}

export const METADATA = { format: 'metadata', metadataHeaders: ['From', 'To', 'Subject'] }

export interface Metadata extends MessageRef {
  internalDate: string
  snippet?: string
  payload?: { headers?: { name: string; value: string }[] }
}

/** Gmail limits how many requests one user may have under way. */
const BATCH_SIZE = 5

export async function rowsOf<Item, Row>(
  items: Item[] | undefined = [],
  load: (item: Item) => Promise<Row>,
) {
  const rows: Row[] = []
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    const batch = items.slice(start, start + BATCH_SIZE).map((item) => load(item).catch(skipIfGone))
    rows.push(...(await Promise.all(batch)).flatMap((row) => (row ? [row] : [])))
  }
  return rows
}

/** A message can vanish after it is listed: a draft gets a new id whenever it is saved. */
function skipIfGone(error: unknown): undefined {
  if (error instanceof ToolError && error.details?.status === 404) return undefined
  throw error
}

export async function loadRow(ctx: ToolContext, id: string) {
  return toRow(await api(ctx).get<Metadata>(path`/messages/${id}`, { query: METADATA }))
}

export async function toRow(message: Metadata) {
  const [{ default: libmime }, { decodeHTML }] = await Promise.all([
    import('libmime'),
    import('entities'),
  ])
  function header(wanted: string) {
    const found = message.payload?.headers?.find(({ name }) => name.toLowerCase() === wanted)
    return found && libmime.decodeWords(found.value)
  }
  return {
    messageId: message.id,
    threadId: message.threadId,
    from: header('from'),
    to: header('to'),
    subject: header('subject'),
    date: receivedAt(message),
    snippet: decodeHTML(message.snippet ?? ''),
    labelIds: message.labelIds,
    url: webUrl(message.threadId),
  }
}
