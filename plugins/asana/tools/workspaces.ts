import { defineTool, pageArgs, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { FULL_PAGE, getPage, type Named, toNamed } from './api.ts'
import { workspaceId } from './args.ts'

/** The workspace that was named, or else the user's only one. */
export async function workspaceOf(ctx: ToolContext, { workspace }: { workspace?: string }) {
  if (workspace) return workspace
  const { items } = await getPage<Named>(ctx, path`/workspaces`, { limit: FULL_PAGE })
  const [first] = items
  if (!first) throw new ToolError('TOOL_FAILED', 'This Asana account belongs to no workspace.')
  if (items.length === 1) return first.gid
  const choices = items.map(({ gid, name }) => `${gid} (${name})`).join(', ')
  throw new ToolError('INVALID_ARGS', `Pass workspace, since this account has several: ${choices}.`)
}

export const listWorkspaces = defineTool({
  name: 'asana_list_workspaces',
  description:
    "List the user's Asana workspaces and organizations, with the ids that other Asana tools take as workspace.",
  integration: 'asana',
  effect: 'read',
  keywords: ['company', 'org', 'gid', 'belong'],
  inputSchema: z.object(pageArgs()),
  async handler(ctx, args) {
    const { items, nextCursor } = await getPage<Named>(ctx, path`/workspaces`, args)
    return { workspaces: items.map(toNamed), nextCursor }
  },
})

export const listTeams = defineTool({
  name: 'asana_list_teams',
  description:
    "List the teams of an Asana workspace. Pass a team's id to asana_list_projects for its projects.",
  integration: 'asana',
  effect: 'read',
  keywords: ['groups', 'departments', 'squads'],
  inputSchema: z.object({ workspace: workspaceId, ...pageArgs() }),
  async handler(ctx, args) {
    const target = path`/workspaces/${await workspaceOf(ctx, args)}/teams`
    const { items, nextCursor } = await getPage<Named>(ctx, target, args)
    return { teams: items.map(toNamed), nextCursor }
  },
})
