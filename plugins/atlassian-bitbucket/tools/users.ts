import { FULL_PAGE, text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, slicePage, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage, quoted } from './api.ts'
import { Repo, repoPath, Workspace } from './args.ts'

export interface User {
  uuid: string
  display_name: string
  nickname?: string
}

/** How many pages of members one search reads while it has found nobody. */
const MAX_SCANNED_PAGES = 10

export const toUser = (user: User) => ({ uuid: user.uuid, name: user.display_name })

export const currentUser = (ctx: ToolContext) => api(ctx).get<User>(path`/user`)

const fold = (name: string) =>
  name
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()

function isNamed({ display_name, nickname = '' }: User, query: string): boolean {
  const names = fold(`${display_name} ${nickname}`)
  return fold(query)
    .split(/[\s@]+/)
    .every((word) => names.includes(word))
}

/** Bitbucket filters members by email address only, so names are matched here. */
async function findMembers(ctx: ToolContext, workspace: string, query: string, cursor?: string) {
  const target = path`/workspaces/${workspace}/members`
  const q = z.email().safeParse(query).success ? `user.email IN (${quoted(query)})` : undefined
  for (let scanned = 1; ; scanned++) {
    const page = await getPage<{ user: User }>(ctx, target, { limit: FULL_PAGE, cursor }, { q })
    const items = page.items.map(({ user }) => user).filter((user) => q || isNamed(user, query))
    cursor = page.nextCursor
    if (items.length > 0 || !cursor || scanned === MAX_SCANNED_PAGES)
      return { items, nextCursor: cursor }
  }
}

export const getMe = defineTool({
  name: 'bitbucket_get_me',
  description:
    'Show which Bitbucket account is connected. Use it to learn the uuid that "me" or "my" stands for, or to check the connection.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['who am i', 'whoami', 'profile', 'current user'],
  inputSchema: z.object({}),
  handler: async (ctx) => toUser(await currentUser(ctx)),
})

export const searchUsers = defineTool({
  name: 'bitbucket_search_users',
  description:
    'Find the members of a Bitbucket workspace by name, to get the uuid of a reviewer or author. While there is a nextCursor, more may match.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['people', 'colleague', 'teammate', 'account'],
  inputSchema: Workspace.extend({
    query: text(
      "Part of a name or nickname; for the workspace's admins, also an email address. By default, everyone.",
    ).optional(),
    ...pageArgs(),
  }),
  async handler(ctx, { workspace, query = '', ...page }) {
    const { items, nextCursor } = await slicePage(page, (cursor) =>
      findMembers(ctx, workspace, query.trim(), cursor),
    )
    return {
      users: items.map((user) => ({ ...toUser(user), nickname: user.nickname })),
      nextCursor,
    }
  },
})

export const listDefaultReviewers = defineTool({
  name: 'bitbucket_list_default_reviewers',
  description:
    "List who should review a Bitbucket repository's pull requests, including those set on its project. Pass their uuids to bitbucket_create_pr, which does not add them itself.",
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['approvers', 'code owners', 'usual reviewers'],
  inputSchema: Repo.extend(pageArgs()),
  async handler(ctx, args) {
    const target = path`${repoPath(args)}/effective-default-reviewers`
    const page = await getPage<{ user: User; reviewer_type: string }>(ctx, target, args)
    const reviewers = page.items.map((it) => ({ ...toUser(it.user), setOn: it.reviewer_type }))
    return { reviewers, nextCursor: page.nextCursor }
  },
})
