import { text } from '@workbench/git-kit'
import { defineTool, excerpt, pageArgs, path, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getPage } from './api.ts'
import { pathOrId, projectPath } from './args.ts'
import { type Issue, withProject } from './issues.ts'
import { toGitLabState } from './states.ts'

interface CodeHit {
  project_id: number
  path: string
  ref: string
  startline: number
  data: string
}

const Scope = z.object({
  project: pathOrId('Only in this project, such as "acme/shop".').optional(),
  group: pathOrId('Only in this group, such as "acme".').optional(),
})

function searchPath({ project, group }: z.infer<typeof Scope>) {
  if (project && group)
    throw new ToolError('INVALID_ARGS', 'Give either project or group, not both.')
  if (project) return path`${projectPath({ project })}/search`
  return group ? path`/groups/${group}/search` : path`/search`
}

export const searchCode = defineTool({
  name: 'gitlab_search_code',
  description:
    'Find which files on GitLab hold a word or symbol. Give a project: a wider search works only where the instance has advanced search. Read a hit with gitlab_get_file.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['grep', 'usages', 'where is defined', 'function', 'source'],
  inputSchema: Scope.extend({
    query: text('Words and filters, such as "parseConfig path:src extension:go filename:main*".'),
    ref: text('With project: a branch or tag. By default, the default branch.').optional(),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    if (args.ref && !args.project) throw new ToolError('INVALID_ARGS', 'ref needs a project.')
    const query = { scope: 'blobs', search: args.query, ref: args.ref }
    const { items, nextCursor } = await getPage<CodeHit>(ctx, searchPath(args), args, query)
    const files = items.map((hit) => ({
      project: hit.project_id,
      path: hit.path,
      ref: hit.ref,
      line: hit.startline,
      fragment: excerpt(hit.data, 500),
    }))
    return { files, nextCursor }
  },
})

export const searchIssues = defineTool({
  name: 'gitlab_search_issues',
  description:
    'Search GitLab issues by words in their title or description, in a project, a group or everywhere. Use it to spot a duplicate. To filter by person or label, use gitlab_list_issues.',
  integration: 'gitlab',
  effect: 'read',
  keywords: ['find bug', 'tickets', 'already reported', 'mentions'],
  inputSchema: Scope.extend({
    query: text('The words to find.'),
    state: z.enum(['open', 'closed', 'all']).default('all').describe('Which ones to find.'),
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const query = { scope: 'issues', search: args.query, state: toGitLabState(args.state) }
    const { items, nextCursor } = await getPage<Issue>(ctx, searchPath(args), args, query)
    return { issues: items.map(withProject), nextCursor }
  },
})
