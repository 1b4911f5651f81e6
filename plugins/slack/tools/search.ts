import { defineTool, pageArgs, urlPaging } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { get } from './api.ts'
import { text } from './args.ts'
import { type SlackFile, toFile } from './files.ts'
import type { Message } from './message.ts'
import { readMessages } from './read-messages.ts'

interface Matches<Item> {
  total: number
  matches: Item[]
  paging?: { pages: number }
}

interface Found {
  messages?: Matches<Message & { channel: { id: string; name: string }; permalink: string }>
  files?: Matches<SlackFile>
}

const paging = urlPaging('page', 'count')
const LAST_SERVED_PAGE = 100

export const searchAll = defineTool({
  name: 'slack_search_all',
  description:
    'Search the Slack messages and files that the user can see. A page holds up to limit of each. To read a channel in order, use slack_get_channel_history.',
  integration: 'slack',
  effect: 'read',
  keywords: [
    'find',
    'look for',
    'mentioned',
    'discussed',
    'talked about',
    'where did',
    'who said',
    'say about',
    'conversation',
  ],
  inputSchema: z.object({
    query: text(
      'Words, a "phrase", and Slack\'s filters, such as in:#general, from:@ana, after:2026-03-01 or has:link.',
    ),
    sort: z.enum(['relevance', 'newest']).default('relevance').describe('What comes first.'),
    ...pageArgs({ defaultLimit: 20 }),
  }),
  async handler(ctx, { query, sort, limit, cursor }) {
    const position = { page: 1, count: limit, ...paging.query(cursor) }
    const { messages, files } = await get<Found>(ctx, 'search.all', {
      query,
      sort: sort === 'newest' ? 'timestamp' : 'score',
      ...position,
    })
    const pages = Math.max(messages?.paging?.pages ?? 0, files?.paging?.pages ?? 0)
    const next = Number(position.page) + 1
    const hasNext = next <= Math.min(pages, LAST_SERVED_PAGE)
    const matches = onPage(messages, position.page)
    const converted = await readMessages(ctx, matches)
    return {
      messages: matches.map((match, index) => ({
        ...converted[index],
        channel: match.channel.id,
        channelName: match.channel.name,
        url: match.permalink,
      })),
      files: onPage(files, position.page).map(toFile),
      totalMessages: messages?.total,
      totalFiles: files?.total,
      nextCursor: hasNext ? paging.nextCursor(`?page=${next}&count=${position.count}`) : undefined,
    }
  },
})

/** Messages and files share one page number, and one kind runs out before the other. */
function onPage<Item>(found: Matches<Item> | undefined, page: string | number): Item[] {
  return found && Number(page) <= (found.paging?.pages ?? 1) ? found.matches : []
}
