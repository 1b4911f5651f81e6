import { isCodedError, messageOf } from '@workbench/common'
import { pageArgs, path, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, type MessageRef, type Profile, webUrl } from './api.ts'
import { inThread } from './in-thread.ts'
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

/** After one of these, the remaining rows would fail too, and spend more of the quota. */
const ENDS_PAGE = ['RATE_LIMITED', 'NOT_CONNECTED']

function failureOf(error: unknown) {
  const { code, details } = isCodedError(error) ? error : { code: 'TOOL_FAILED', details: {} }
  return { code, message: messageOf(error), ...details }
}

/**
 * Loads a row for each of `refs`, the ids that Gmail listed. A row that fails keeps its ids and
 * gets an `error`, so that the rest of the page is not lost with it.
 */
export async function rowsOf<Ref extends object, Row extends object>(
  refs: Ref[],
  load: (ref: Ref) => Promise<Row>,
  batchSize = BATCH_SIZE,
) {
  const rows: (Ref & (Row | { error: object }))[] = []
  let failures = 0
  let ending: unknown
  async function rowOf(ref: Ref) {
    try {
      if (ending) throw ending
      return [{ ...ref, ...(await load(ref)) }]
    } catch (error) {
      // A message can vanish after it is listed: a draft gets a new id whenever it is saved.
      if (isCodedError(error) && error.details?.status === 404) return []
      if (isCodedError(error) && ENDS_PAGE.includes(error.code)) ending = error
      failures++
      return [{ ...ref, error: failureOf(error) }]
    }
  }
  for (let start = 0; start < refs.length; start += batchSize) {
    for (const row of await Promise.all(refs.slice(start, start + batchSize).map(rowOf)))
      rows.push(...row)
  }
  if (ending && failures === rows.length) throw ending
  const warning = `${failures} of ${rows.length} rows could not be read, and have only their ids and an error. Read those by id, or repeat the call.`
  return { rows, warning: failures > 0 ? warning : undefined }
}

export const loadMetadata = (ctx: ToolContext, id: string) =>
  api(ctx).get<Metadata>(path`/messages/${id}`, { query: METADATA })

export const rawHeader = ({ payload }: Metadata, wanted: string) =>
  payload?.headers?.find(({ name }) => name.toLowerCase() === wanted)?.value

export async function toRow(ctx: ToolContext, message: Metadata, account: Profile) {
  const raw = ['from', 'to', 'subject'].map((name) => rawHeader(message, name))
  const { headers, snippet } = await inThread(ctx, 'decodeRow', raw, message.snippet)
  const [from, to, subject] = headers
  return {
    messageId: message.id,
    threadId: message.threadId,
    from,
    to,
    subject,
    date: receivedAt(message),
    snippet,
    labelIds: message.labelIds,
    url: webUrl(account, message.threadId),
  }
}
