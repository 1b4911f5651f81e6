import { defineTool, pageArgs, slicePage } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { queryActor } from './nerdgraph.ts'

const LIST_ACCOUNTS = 'query ListAccounts { actor { accounts { id name } } }'

export const listAccounts = defineTool({
  name: 'newrelic_list_accounts',
  description:
    'List the New Relic accounts that this key can see. Use it to find an accountId, or to check that the connection works.',
  integration: 'newrelic',
  effect: 'read',
  keywords: ['account id', 'sub-account', 'organization'],
  inputSchema: z.object(pageArgs()),
  async handler(ctx, paging) {
    type Actor = { accounts: { id: number; name: string }[] | null }
    const { items, nextCursor } = await slicePage(paging, async () => {
      const { accounts } = await queryActor<Actor>(ctx, LIST_ACCOUNTS)
      return { items: accounts ?? [] }
    })
    return { accounts: items, nextCursor }
  },
})
