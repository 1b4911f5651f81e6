import type { Connection } from '@workbench/atlassian-kit'
import { defineTool, pageArgs, path, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { confluence, getList, type Linked, Site, V2, webLink } from './confluence.ts'

interface Space extends Linked {
  id: string
  key: string
  name: string
  type: string
  homepageId?: string
}

const SPACES = path`${V2}/spaces`

export async function spaceIdOf(connection: Connection, key: string): Promise<string> {
  // Keys are nearly always in capitals, which people seldom type.
  const keys = [...new Set([key, key.toUpperCase()])]
  const { items } = await getList<Space>(connection, SPACES, { limit: 2 }, { keys: keys.join(',') })
  const space = items.find((space) => space.key === key) ?? items[0]
  if (space) return space.id
  const message = `No space that you can see has the key ${JSON.stringify(key)}. See confluence_list_spaces.`
  throw new ToolError('INVALID_ARGS', message)
}

export const listSpaces = defineTool({
  name: 'confluence_list_spaces',
  description:
    'List the Confluence spaces that you can see, with the keys that searching and creating pages take.',
  integration: 'atlassian-confluence',
  effect: 'read',
  keywords: ['wiki', 'space key', 'team areas', 'knowledge bases'],
  inputSchema: Site.extend({
    type: z
      .enum(['global', 'collaboration', 'knowledge_base', 'personal'])
      .optional()
      .describe('Only spaces of this type.'),
    status: z.enum(['current', 'archived']).default('current').describe('Which ones to list.'),
    ...pageArgs({ defaultLimit: 50, maxLimit: 250 }),
  }),
  async handler(ctx, { site, type, status, ...page }) {
    const connection = await confluence.connect(ctx, site)
    const { items, nextCursor } = await getList<Space>(connection, SPACES, page, { type, status })
    const spaces = items.map((space) => ({
      key: space.key,
      name: space.name,
      id: space.id,
      type: space.type,
      homepageId: space.homepageId,
      url: webLink(connection, space),
    }))
    return { spaces, nextCursor }
  },
})
