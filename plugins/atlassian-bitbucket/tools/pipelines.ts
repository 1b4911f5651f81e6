import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage } from './api.ts'
import { PipelineRef, pipelinePath, Repo, repoPath } from './args.ts'
import { defaultBranch } from './repos.ts'

interface State {
  name: string
  stage?: { name: string }
  result?: { name: string; error?: { message: string } }
}

interface Pipeline {
  uuid: string
  build_number: number
  state: State
  /** A pull request's pipeline has a `source` in place of a `ref_name`. */
  target: {
    ref_name?: string
    source?: string
    commit?: { hash: string }
    selector?: { pattern?: string }
  }
  created_on: string
}

interface Step {
  uuid: string
  name?: string
  state: State
}

const progress = ({ name, stage, result }: State) => ({
  state: (result?.name ?? stage?.name ?? name).toLowerCase(),
  error: result?.error?.message,
})

const toPipeline = ({ workspace, repo }: Repo, { target, ...pipeline }: Pipeline) => ({
  pipelineId: pipeline.uuid,
  buildNumber: pipeline.build_number,
  ...progress(pipeline.state),
  ref: target.ref_name ?? target.source,
  sha: target.commit?.hash,
  definition: target.selector?.pattern,
  createdAt: pipeline.created_on,
  url: `https://bitbucket.org${path`/${workspace}/${repo}/pipelines/results/${pipeline.build_number}`}`,
})

/** The filter has other names for some states than the results do. */
const STATUSES = {
  pending: 'PENDING',
  running: 'BUILDING',
  paused: 'PAUSED',
  successful: 'PASSED',
  failed: 'FAILED',
  error: 'ERROR',
  stopped: 'STOPPED',
}

export const listPipelines = defineTool({
  name: 'bitbucket_list_pipelines',
  description:
    'List the recent Bitbucket Pipelines runs of a repository, newest first, to see whether builds pass or to find the pipelineId of one.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['ci', 'build history', 'deployments', 'broken'],
  inputSchema: Repo.extend({
    branch: text('Only runs on this branch.').optional(),
    state: z
      .enum(['pending', 'running', 'paused', 'successful', 'failed', 'error', 'stopped'])
      .optional()
      .describe('Only runs in this state.'),
    ...pageArgs({ defaultLimit: 10 }),
  }),
  async handler(ctx, { branch, state, ...args }) {
    const filters = {
      'target.branch': branch,
      status: state && STATUSES[state],
      sort: '-created_on',
    }
    const page = await getPage<Pipeline>(ctx, path`${repoPath(args)}/pipelines`, args, filters)
    return { pipelines: page.items.map((it) => toPipeline(args, it)), nextCursor: page.nextCursor }
  },
})

export const getPipeline = defineTool({
  name: 'bitbucket_get_pipeline',
  description:
    'Show the state of one Bitbucket pipeline and its steps. To learn why a step failed, give its stepId to bitbucket_get_step_log.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['ci', 'build status', 'finished', 'progress', 'passed', 'result'],
  inputSchema: PipelineRef.extend(pageArgs({ defaultLimit: 50 })),
  async handler(ctx, args) {
    const [pipeline, { items, nextCursor }] = await Promise.all([
      api(ctx).get<Pipeline>(pipelinePath(args)),
      getPage<Step>(ctx, path`${pipelinePath(args)}/steps`, args),
    ])
    const steps = items.map(({ uuid, name, state }) => ({ stepId: uuid, name, ...progress(state) }))
    return { ...toPipeline(args, pipeline), steps, nextCursor }
  },
})

export const triggerPipeline = defineTool({
  name: 'bitbucket_trigger_pipeline',
  description:
    'Start a Bitbucket pipeline on a branch or tag: its usual one, or a custom one such as a deployment. Follow it with bitbucket_get_pipeline.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: ['kick off', 'deploy', 'run', 'rerun', 'build', 'ci', 'manual'],
  inputSchema: Repo.extend({
    branch: text('By default, the default branch.').optional(),
    tag: text('A tag to run on, in place of a branch.').optional(),
    custom: text('A name under "custom" in bitbucket-pipelines.yml.').optional(),
    variables: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .default({})
      .describe('Values for its variables, by name. They are not hidden in logs.'),
  }),
  async handler(ctx, { branch, tag, custom, variables, ...repo }) {
    if (branch && tag) throw new ToolError('INVALID_ARGS', 'Give either branch or tag, not both.')
    const json = {
      type: 'pipeline',
      target: {
        type: 'pipeline_ref_target',
        ref_type: tag ? 'tag' : 'branch',
        ref_name: tag ?? branch ?? (await defaultBranch(ctx, repo)),
        selector: custom && { type: 'custom', pattern: custom },
      },
      variables: Object.entries(variables).map(([key, value]) => ({
        type: 'pipeline_variable',
        key,
        value: String(value),
      })),
    }
    return toPipeline(
      repo,
      await api(ctx).post<Pipeline>(path`${repoPath(repo)}/pipelines`, { json }),
    )
  },
})

export const stopPipeline = defineTool({
  name: 'bitbucket_stop_pipeline',
  description:
    'Stop a Bitbucket pipeline that is pending or running. It takes a moment: confirm with bitbucket_get_pipeline.',
  integration: 'atlassian-bitbucket',
  effect: 'destructive',
  keywords: ['cancel', 'abort', 'kill', 'stuck', 'ci', 'build'],
  inputSchema: PipelineRef,
  async handler(ctx, args) {
    await api(ctx).post(path`${pipelinePath(args)}/stopPipeline`)
    return { pipelineId: args.pipelineId, stopRequested: true }
  },
})
