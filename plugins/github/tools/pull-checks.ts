import { FULL_PAGE } from '@workbench/git-kit'
import { defineTool, pageArgs, path, slicePage } from '@workbench/plugin-sdk'
import { api, getPageBody } from './api.ts'
import { PullRef, pullPath, repoPath } from './args.ts'
import type { Pull } from './pulls.ts'

interface CheckRun {
  id: number
  name: string
  status: string
  conclusion: string | null
  html_url: string | null
  output: { title: string | null }
  app: { slug?: string } | null
}

interface Status {
  context: string
  state: string
  description: string | null
  target_url: string | null
}

const fromCheckRun = (run: CheckRun) => ({
  name: run.name,
  state: run.conclusion ?? run.status,
  summary: run.output.title,
  // An Actions job and its check run share their id.
  jobId: run.app?.slug === 'github-actions' ? run.id : undefined,
  url: run.html_url,
})

const fromStatus = (status: Status) => ({
  name: status.context,
  state: status.state,
  summary: status.description,
  url: status.target_url,
})

export const listPrChecks = defineTool({
  name: 'github_list_pr_checks',
  description:
    "Show whether CI passes on a GitHub pull request: the checks and statuses of its latest commit. Give a failed check's jobId to github_get_job_log.",
  integration: 'github',
  effect: 'read',
  keywords: ['build status', 'green', 'red', 'tests passing', 'failing'],
  inputSchema: PullRef.extend(pageArgs({ defaultLimit: 100 })),
  async handler(ctx, args) {
    const { head } = await api(ctx).get<Pull>(pullPath(args))
    const commit = path`${repoPath(args)}/commits/${head.sha}`
    const { items, nextCursor } = await slicePage(args, async (cursor) => {
      const page = { limit: FULL_PAGE, cursor }
      const [runs, combined] = await Promise.all([
        getPageBody<{ check_runs: CheckRun[] }>(ctx, path`${commit}/check-runs`, page),
        getPageBody<{ statuses: Status[] }>(ctx, path`${commit}/status`, page),
      ])
      return {
        items: [
          ...runs.body.check_runs.map(fromCheckRun),
          ...combined.body.statuses.map(fromStatus),
        ],
        nextCursor: runs.nextCursor ?? combined.nextCursor,
      }
    })
    return { headSha: head.sha, checks: items, nextCursor }
  },
})
