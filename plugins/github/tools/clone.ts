import { pushArg } from '@workbench/git-kit'
import { cloneUrl, defineTool, ToolError } from '@workbench/plugin-sdk'
import { api } from './api.ts'
import { Repo, repoPath } from './args.ts'

interface Repository {
  full_name: string
  archived: boolean
  permissions?: { push: boolean }
}

export const getCloneUrl = defineTool({
  name: 'github_get_clone_url',
  description:
    'Get a URL for git clone, fetch or push of one GitHub repository, good for 15 minutes with no password. Use it to work on many files locally; for one file, use github_get_content.',
  integration: 'github',
  effect: 'read',
  keywords: ['git', 'checkout', 'download repo', 'local copy', 'remote', 'push commits'],
  inputSchema: Repo.extend({ push: pushArg }),
  async handler(ctx, { push, ...repo }) {
    // The reply has the current name of a repository that was renamed or moved.
    const { full_name, archived, permissions } = await api(ctx).get<Repository>(repoPath(repo))
    if (push && (archived || permissions?.push === false)) {
      const reason = archived ? 'it is archived' : 'this account may only read it'
      throw new ToolError('TOOL_FAILED', `${full_name} takes no push: ${reason}.`)
    }
    return cloneUrl(full_name, { push })
  },
})
