import { textArg } from '@workbench/atlassian-kit'
import { type Api, defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { jira, offsetPaging, REST, Site } from './jira.ts'

export interface User {
  accountId: string
  displayName: string
  emailAddress?: string
  accountType?: string
}

export const person = (user: User | null | undefined) =>
  user ? { accountId: user.accountId, name: user.displayName } : undefined

const profile = (user: User) => ({
  ...person(user),
  email: user.emailAddress || undefined,
  type: user.accountType,
})

export const myself = (api: Api) => api.get<User>(path`${REST}/myself`)

export const searchUsers = defineTool({
  name: 'jira_search_users',
  description:
    'Find people in Jira by name or email, for the accountId that assigning, filtering and mentioning need. Many people hide their email.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['colleague', 'teammate', 'look up person', 'account id', 'assignee'],
  inputSchema: Site.extend({ query: textArg('The start of a name or an email.'), ...pageArgs() }),
  async handler(ctx, args) {
    const paging = offsetPaging(args)
    const { api } = await jira.connect(ctx, args.site)
    const query = { query: args.query, ...paging.query }
    const users = await api.get<User[]>(path`${REST}/user/search`, { query })
    return { users: users.map(profile), nextCursor: paging.nextCursor(users) }
  },
})

export const getMe = defineTool({
  name: 'jira_get_me',
  description: 'Show who is signed in to Jira, with their accountId. It also tests the connection.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['who am I', 'my account', 'profile', 'current user'],
  inputSchema: Site,
  async handler(ctx, { site }) {
    const { api } = await jira.connect(ctx, site)
    return profile(await myself(api))
  },
})
