import { id, text } from '@workbench/git-kit'
import { path } from '@workbench/plugin-sdk'
import { z } from 'zod'

export const names = (description: string) => z.array(z.string().min(1)).describe(description)

export const Repo = z.object({
  owner: text('The user or organization: "acme" in acme/shop.'),
  repo: text('The repository, without its owner: "shop" in acme/shop.').regex(
    /^[^/]*$/,
    'Give the name alone, and the part before the slash as owner.',
  ),
})
export const IssueRef = Repo.extend({ number: id("The issue's number, as in #12.") })
export const PullRef = Repo.extend({ number: id("The pull request's number, as in #12.") })
export const RunRef = Repo.extend({ runId: id('From github_list_workflow_runs.') })

export const repoPath = ({ owner, repo }: z.infer<typeof Repo>) => path`/repos/${owner}/${repo}`
export const issuePath = (ref: z.infer<typeof IssueRef>) =>
  path`${repoPath(ref)}/issues/${ref.number}`
export const pullPath = (ref: z.infer<typeof PullRef>) => path`${repoPath(ref)}/pulls/${ref.number}`
export const runPath = (ref: z.infer<typeof RunRef>) =>
  path`${repoPath(ref)}/actions/runs/${ref.runId}`

export const stateFilter = z
  .enum(['open', 'closed', 'all'])
  .default('open')
  .describe('Which ones to list.')
