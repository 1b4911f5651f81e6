import { FULL_PAGE, text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import { Project, projectPath } from './args.ts'

export interface User {
  id: number
  username: string
  name: string
  web_url: string
}

export const usernamesOf = (users?: User[] | null) => (users ?? []).map(({ username }) => username)

const toUser = ({ username, name, web_url }: User) => ({ username, name, url: web_url })

/** GitLab assigns by id, and silently drops whoever it cannot assign. */
export async function userIds(ctx: ToolContext, ref: Project, usernames: string[] | undefined) {
  async function idOf(search: string) {
    const target = path`${projectPath(ref)}/users`
    const { items } = await getPage<User>(ctx, target, { limit: FULL_PAGE }, { search })
    const user = items.find(({ username }) => username.toLowerCase() === search.toLowerCase())
    if (user) return user.id
    const message = `This project has no member "${search}". Find the username with gitlab_search_users.`
    throw new ToolError('INVALID_ARGS', message)
  }
  return usernames && Promise.all(usernames.map(idOf))
}

export const getMe = defineTool({
  name: 'gitlab_get_me',
  description:
    'Show which GitLab account is connected. Use it to learn the username that "me" or "my" stands for, or to check the connection.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['who am i', 'whoami', 'profile', 'current user'],
  inputSchema: z.object({}),
  async handler(ctx) {
    const user = await api(ctx).get<User & { email?: string }>(path`/user`)
    return { ...toUser(user), email: user.email }
  },
})

export const searchUsers = defineTool({
  name: 'gitlab_search_users',
  description:
    'Find the members of a GitLab project by name, to get the username of an assignee or reviewer.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['people', 'colleague', 'teammate', 'who has access'],
  inputSchema: Project.extend({
    query: text('Part of a name or username. By default, everyone.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const target = path`${projectPath(args)}/users`
    const { items, nextCursor } = await getPage<User>(ctx, target, args, { search: args.query })
    return { users: items.map(toUser), nextCursor }
  },
})
