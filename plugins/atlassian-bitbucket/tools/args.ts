import { id, text } from '@workbench/git-kit'
import { path } from '@workbench/plugin-sdk'
import { z } from 'zod'

/** Bitbucket needs the braces around a UUID, which are easily left off. */
export const uuid = (description: string) =>
  z
    .string()
    .regex(/^\{?[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\}?$/, `Give a UUID. ${description}`)
    .transform((value) => `{${value.replace(/[{}]/g, '').toLowerCase()}}`)
    .describe(description)

export const Workspace = z.object({
  workspace: text('"acme" in acme/shop. From bitbucket_list_workspaces.'),
})
export const Repo = Workspace.extend({
  repo: text('The repository\'s slug: "shop" in acme/shop.').regex(
    /^[^/]*$/,
    'Give the slug alone, and the part before the slash as workspace.',
  ),
})
export const PullRef = Repo.extend({ number: id("The pull request's number, as in #12.") })
export const PipelineRef = Repo.extend({ pipelineId: uuid('From bitbucket_list_pipelines.') })

export type Repo = z.infer<typeof Repo>

export const repoPath = ({ workspace, repo }: Repo) => path`/repositories/${workspace}/${repo}`
export const pullPath = (ref: z.infer<typeof PullRef>) =>
  path`${repoPath(ref)}/pullrequests/${ref.number}`
export const pipelinePath = (ref: z.infer<typeof PipelineRef>) =>
  path`${repoPath(ref)}/pipelines/${ref.pipelineId}`
