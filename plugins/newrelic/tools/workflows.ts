import { defineTool } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, entityUrl, resolveAccountId } from './connection.ts'
import { numericId } from './ids.ts'
import { mutate } from './nerdgraph.ts'

const CREATE_WORKFLOW = `mutation CreateWorkflow(
  $accountId: Int!, $workflow: AiWorkflowsCreateWorkflowInput!
) {
  result: aiWorkflowsCreateWorkflow(accountId: $accountId, createWorkflowData: $workflow) {
    workflow { id guid name enabled: workflowEnabled }
    errors { type description }
  }
}`

interface Workflow {
  id: string
  guid: string
  name: string
  enabled: boolean
}

const Predicate = z.object({
  attribute: z.string().min(1).describe('Such as priority or accumulations.tag.team.'),
  operator: z
    .enum([
      'EQUAL',
      'DOES_NOT_EQUAL',
      'EXACTLY_MATCHES',
      'DOES_NOT_EXACTLY_MATCH',
      'CONTAINS',
      'DOES_NOT_CONTAIN',
      'STARTS_WITH',
      'ENDS_WITH',
      'IS',
      'IS_NOT',
      'GREATER_THAN',
      'GREATER_OR_EQUAL',
      'LESS_THAN',
      'LESS_OR_EQUAL',
    ])
    .describe('How the attribute is compared.'),
  values: z.array(z.string()).min(1).describe('What it is compared with.'),
})

const Trigger = z.enum([
  'ACTIVATED',
  'ACKNOWLEDGED',
  'INVESTIGATING',
  'PRIORITY_CHANGED',
  'CLOSED',
  'OTHER_UPDATES',
])

export const createAiWorkflow = defineTool({
  name: 'newrelic_create_ai_workflow',
  description:
    'Send New Relic alert issues to notification channels, so that people hear of them. Step 3 of 3, after newrelic_create_ai_notifications_channel. With neither policyIds nor filters, it sends every issue in the account.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['route alerts', 'notify', 'page on-call', 'forward incidents'],
  inputSchema: z.object({
    name: z.string().min(1).describe("The workflow's name."),
    channelIds: z
      .array(z.string().min(1))
      .min(1)
      .describe('From newrelic_create_ai_notifications_channel.'),
    policyIds: z.array(numericId).min(1).optional().describe('Only issues from these policies.'),
    filters: z.array(Predicate).default([]).describe('Further tests that an issue must all pass.'),
    triggers: z.array(Trigger).min(1).optional().describe('Which changes to an issue are sent.'),
    mutingRulesHandling: z
      .enum([
        'DONT_NOTIFY_FULLY_MUTED_ISSUES',
        'DONT_NOTIFY_FULLY_OR_PARTIALLY_MUTED_ISSUES',
        'NOTIFY_ALL_ISSUES',
      ])
      .default('DONT_NOTIFY_FULLY_MUTED_ISSUES')
      .describe('Whether muted issues are sent.'),
    enabled: z.boolean().default(true).describe('Whether it starts sending at once.'),
    accountId: accountIdArg,
  }),
  async handler(ctx, args) {
    const { name, channelIds, policyIds, filters, triggers, mutingRulesHandling, enabled } = args
    const byPolicy = policyIds
      ? [{ attribute: 'labels.policyIds', operator: 'EXACTLY_MATCHES', values: policyIds }]
      : []
    const { workflow } = await mutate<{ workflow: Workflow }>(ctx, CREATE_WORKFLOW, {
      accountId: resolveAccountId(ctx, args.accountId),
      workflow: {
        name,
        mutingRulesHandling,
        workflowEnabled: enabled,
        destinationsEnabled: true,
        destinationConfigurations: channelIds.map((channelId) => ({
          channelId,
          notificationTriggers: triggers,
        })),
        issuesFilter: { name, type: 'FILTER', predicates: [...byPolicy, ...filters] },
      },
    })
    return { ...workflow, url: entityUrl(ctx, workflow.guid) }
  },
})
