import { textArg } from '@workbench/atlassian-kit'
import { defineTool, pageArgs, path, slicePage } from '@workbench/plugin-sdk'
import { browseUrl, jira, type OffsetPage, offsetPaging, projectArg, REST, Site } from './jira.ts'

interface Project {
  key: string
  name: string
  projectTypeKey: string
}

interface IssueType {
  id: string
  name: string
  subtask: boolean
}

export const listProjects = defineTool({
  name: 'jira_list_projects',
  description:
    'List or find the Jira projects that you can see, with the keys that other tools take.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['project key', 'spaces', 'teams', 'which projects'],
  inputSchema: Site.extend({
    query: textArg('Part of a name or key.').optional(),
    ...pageArgs({ defaultLimit: 50 }),
  }),
  async handler(ctx, args) {
    const paging = offsetPaging(args)
    const connection = await jira.connect(ctx, args.site)
    const query = { query: args.query, ...paging.query }
    const target = path`${REST}/project/search`
    const page = await connection.api.get<OffsetPage & { values: Project[] }>(target, { query })
    const projects = page.values.map(({ key, name, projectTypeKey }) => ({
      key,
      name,
      type: projectTypeKey,
      url: browseUrl(connection, key),
    }))
    return { projects, nextCursor: paging.nextCursor(projects, page) }
  },
})

export const projectTypes = defineTool({
  name: 'jira_project_types',
  description:
    'With project, list the issue types that can be created in that Jira project, such as Bug and Story. Without it, list the kinds of project, such as software and business.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['issue types', 'ticket types', 'work types', 'kinds'],
  inputSchema: Site.extend({ project: projectArg.optional(), ...pageArgs({ defaultLimit: 50 }) }),
  async handler(ctx, args) {
    const { api } = await jira.connect(ctx, args.site)
    if (!args.project) {
      const { items, nextCursor } = await slicePage(args, async () => ({
        items: await api.get<{ key: string; formattedKey: string }[]>(path`${REST}/project/type`),
      }))
      const projectTypes = items.map(({ key, formattedKey }) => ({ key, name: formattedKey }))
      return { projectTypes, nextCursor }
    }
    const { query, nextCursor } = offsetPaging(args)
    const target = path`${REST}/issue/createmeta/${args.project.toUpperCase()}/issuetypes`
    const page = await api.get<OffsetPage & { issueTypes: IssueType[] }>(target, { query })
    const issueTypes = page.issueTypes.map(({ id, name, subtask }) => ({ id, name, subtask }))
    return { issueTypes, nextCursor: nextCursor(issueTypes, page) }
  },
})
