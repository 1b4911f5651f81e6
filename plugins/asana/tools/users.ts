import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getMatches, getPage, type Named, toNamed } from './api.ts'
import { text, workspaceId } from './args.ts'
import { hasWords } from './words.ts'
import { workspaceOf } from './workspaces.ts'

interface User extends Named {
  email?: string
}

export const searchUsers = defineTool({
  name: 'asana_search_users',
  description:
    'Find people in an Asana workspace by name or email, to assign them a task. With a nextCursor, more people remain to be searched, even after an empty page.',
  integration: 'asana',
  effect: 'read',
  keywords: [
    'person',
    'colleague',
    'teammate',
    'members',
    'assignee',
    'who',
    'look up',
    'someone',
    'user account',
  ],
  inputSchema: z.object({
    query: text('Part of a name or email address. By default, everyone.').optional(),
    workspace: workspaceId,
    ...pageArgs(),
  }),
  async handler(ctx, { query, ...args }) {
    const filters = { workspace: await workspaceOf(ctx, args), opt_fields: 'name,email' }
    // Asana's typeahead is neither exhaustive nor paged.
    const { items, nextCursor } = query
      ? await getMatches<User>(ctx, path`/users`, args, filters, ({ name, email }) =>
          hasWords([name, email].join(' '), query),
        )
      : await getPage<User>(ctx, path`/users`, args, filters)
    return { users: items.map((user) => ({ ...toNamed(user), email: user.email })), nextCursor }
  },
})
