import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPageBody } from './api.ts'
import { Repo, repoPath } from './args.ts'
import { defaultBranch } from './repos.ts'

interface Workflow {
  id: number
  name: string
  path: string
  state: string
  html_url: string
}

export const workflowArg = z
  .union([z.int().positive(), z.string().min(1)])
  .describe('Its file name, such as "ci.yml", or its id from github_list_workflows.')

export function workflowPath(repo: z.infer<typeof Repo>, workflow: string | number) {
  const name = String(workflow).replace(/^\.github\/workflows\//, '')
  return path`${repoPath(repo)}/actions/workflows/${name}`
}

export const listWorkflows = defineTool({
  name: 'github_list_workflows',
  description:
    'List the GitHub Actions workflows that a repository defines, to find one for github_trigger_workflow. For their results, use github_list_workflow_runs.',
  integration: 'github',
  effect: 'read',
  keywords: ['pipelines', 'automation', 'ci definitions'],
  inputSchema: Repo.extend(pageArgs()),
  async handler(ctx, args) {
    const target = path`${repoPath(args)}/actions/workflows`
    const { body, nextCursor } = await getPageBody<{ workflows: Workflow[] }>(ctx, target, args)
    const workflows = body.workflows.map(({ id, name, path, state, html_url }) => ({
      id,
      name,
      path,
      state,
      url: html_url,
    }))
    return { workflows, nextCursor }
  },
})

export const triggerWorkflow = defineTool({
  name: 'github_trigger_workflow',
  description:
    'Start a GitHub Actions workflow that has a workflow_dispatch trigger, such as a deployment. Follow it with github_get_workflow_run. To repeat an earlier run, use github_rerun_workflow_run.',
  integration: 'github',
  effect: 'write',
  keywords: ['kick off', 'deploy', 'run pipeline', 'build', 'ci', 'manual'],
  inputSchema: Repo.extend({
    workflow: workflowArg,
    ref: text('The branch or tag to run on. By default, the default branch.').optional(),
    inputs: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .optional()
      .describe('Values for the inputs that the workflow declares.'),
  }),
  async handler(ctx, args) {
    const target = path`${workflowPath(args, args.workflow)}/dispatches`
    const ref = args.ref ?? (await defaultBranch(ctx, args))
    const inputs = Object.entries(args.inputs ?? {}).map(([name, value]) => [name, String(value)])
    const json = { ref, inputs: Object.fromEntries(inputs), return_run_details: true }
    type Started = { workflow_run_id: number; html_url: string }
    const run = await api(ctx).post<Started | undefined>(target, { json })
    return { started: true, ref, runId: run?.workflow_run_id, url: run?.html_url }
  },
})
