import { pageQuery } from '@workbench/google-kit'
import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, loadProfile } from './api.ts'
import { listArgs, loadMetadata, METADATA, type Metadata, rowsOf, toRow } from './rows.ts'

type Listing<Key extends string> = { [key in Key]?: { id: string; threadId?: string }[] } & {
  nextPageToken?: string
}

const Search = z.object({
  ...listArgs,
  includeSpamTrash: z.boolean().optional().describe('Also looks in the spam and the trash.'),
})

const searchQuery = (args: z.infer<typeof Search>) => ({
  q: args.query,
  includeSpamTrash: args.includeSpamTrash,
  ...pageQuery(args, 'maxResults'),
})

export const list = defineTool({
  name: 'google_gmail_list',
  description:
    'Search or list emails in Gmail, newest first, with sender, subject and a snippet. To read one, use google_gmail_get.',
  integration: 'google-gmail',
  effect: 'read',
  keywords: [
    'inbox',
    'unread',
    'check mail',
    'find message',
    'new mail',
    'received',
    'hear back',
    'emails',
    'latest',
    'mail from',
    'email from',
    'recent',
  ],
  inputSchema: Search,
  async handler(ctx, args) {
    const query = searchQuery(args)
    const [account, page] = await Promise.all([
      loadProfile(ctx),
      api(ctx).get<Listing<'messages'>>(path`/messages`, { query }),
    ])
    const refs = (page.messages ?? []).map(({ id, threadId }) => ({ messageId: id, threadId }))
    const { rows, warning } = await rowsOf(refs, async ({ messageId }) =>
      toRow(ctx, await loadMetadata(ctx, messageId), account),
    )
    return { messages: rows, warning, nextCursor: page.nextPageToken }
  },
})

export const threads = defineTool({
  name: 'google_gmail_threads',
  description:
    'Search or list email conversations in Gmail: one row for each thread, showing its latest message. To read one, use google_gmail_get_thread.',
  integration: 'google-gmail',
  effect: 'read',
  keywords: ['mail chains', 'exchanges', 'correspondence', 'discussions'],
  inputSchema: Search,
  async handler(ctx, args) {
    const query = searchQuery(args)
    const [account, page] = await Promise.all([
      loadProfile(ctx),
      api(ctx).get<Listing<'threads'>>(path`/threads`, { query }),
    ])
    const refs = (page.threads ?? []).map(({ id }) => ({ threadId: id }))
    const { rows, warning } = await rowsOf(refs, async ({ threadId: id }) => {
      const { messages } = await api(ctx).get<{ messages: Metadata[] }>(path`/threads/${id}`, {
        query: METADATA,
      })
      const latest = messages.at(-1)
      return {
        messageCount: messages.length,
        unread: messages.some(({ labelIds }) => labelIds?.includes('UNREAD')),
        latest: latest && (await toRow(ctx, latest, account)),
      }
    })
    return { threads: rows, warning, nextCursor: page.nextPageToken }
  },
})
