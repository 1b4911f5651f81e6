import { defineTool } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, entityUrl, resolveAccountId } from './connection.ts'
import { policyIdArg } from './ids.ts'
import { mutate } from './nerdgraph.ts'

const CREATE_CONDITION = `mutation CreateCondition(
  $accountId: Int!, $policyId: ID!, $condition: AlertsNrqlConditionStaticInput!
) {
  result: alertsNrqlConditionStaticCreate(
    accountId: $accountId, policyId: $policyId, condition: $condition
  ) { id name policyId enabled guid: entityGuid }
}`

interface Condition {
  id: string
  name: string
  policyId: string
  enabled: boolean
  guid: string
}

const seconds = (min: number, max: number) => z.int().min(min).max(max)

const Term = z.object({
  threshold: z.number().describe("The value that the query's result is compared with."),
  operator: z
    .enum(['ABOVE', 'ABOVE_OR_EQUALS', 'BELOW', 'BELOW_OR_EQUALS', 'EQUALS', 'NOT_EQUALS'])
    .default('ABOVE')
    .describe('How it is compared.'),
  thresholdDuration: seconds(60, 86_400)
    .default(300)
    .describe('For how many seconds. A multiple of the aggregation window.'),
  thresholdOccurrences: z
    .enum(['ALL', 'AT_LEAST_ONCE'])
    .default('ALL')
    .describe('Whether every data point in that time must breach, or one is enough.'),
})

const Signal = z.object({
  aggregationWindow: seconds(30, 21_600)
    .optional()
    .describe('Seconds per data point: 60 if unset.'),
  aggregationMethod: z
    .enum(['EVENT_FLOW', 'EVENT_TIMER', 'CADENCE'])
    .optional()
    .describe('EVENT_FLOW if unset. EVENT_TIMER suits data that arrives rarely.'),
  aggregationDelay: seconds(0, 3600).optional().describe('Seconds to wait for late data.'),
  aggregationTimer: seconds(5, 1200).optional().describe('The same, for EVENT_TIMER.'),
  slideBy: z.int().positive().optional().describe('Seconds between overlapping windows.'),
  fillOption: z.enum(['NONE', 'LAST_VALUE', 'STATIC']).optional().describe('How gaps are filled.'),
  fillValue: z.number().optional().describe('What STATIC fills them with.'),
})

const Expiration = z.object({
  expirationDuration: seconds(30, 172_800).describe(
    'Seconds without data until the signal is lost.',
  ),
  openViolationOnExpiration: z.boolean().optional().describe('Open an incident when it is lost.'),
  closeViolationsOnExpiration: z.boolean().optional().describe('Close those open when it is lost.'),
})

export const createStaticNrqlCondition = defineTool({
  name: 'newrelic_create_static_nrql_condition',
  description:
    'Create a New Relic alert that opens an incident when a NRQL query crosses a fixed threshold. Try the query with newrelic_run_nrql first. Nobody is notified unless a workflow covers its policy: see newrelic_create_ai_workflow.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['alert me when', 'alarm', 'alert rule', 'monitor', 'exceeds', 'too high'],
  inputSchema: z
    .object({
      policyId: policyIdArg,
      name: z.string().min(1).describe("The condition's name."),
      query: z.string().min(1).describe('NRQL that gives a number, without SINCE or TIMESERIES.'),
      critical: Term.optional().describe('When to open a critical incident.'),
      warning: Term.optional().describe('When to open a warning.'),
      description: z.string().optional().describe('Shown in incidents.'),
      runbookUrl: z.url().optional().describe('A link for whoever responds.'),
      enabled: z.boolean().default(true).describe('Whether it starts watching at once.'),
      signal: Signal.optional().describe('How data is grouped before it is compared.'),
      expiration: Expiration.optional().describe('What happens when data stops.'),
      violationTimeLimitSeconds: seconds(300, 2_592_000)
        .optional()
        .describe('When an open incident closes by itself: 3 days if unset.'),
      accountId: accountIdArg,
    })
    .refine(({ critical, warning }) => critical || warning, 'Give critical, warning or both.'),
  async handler(ctx, { accountId, policyId, query, critical, warning, ...settings }) {
    const terms = [
      critical && { ...critical, priority: 'CRITICAL' },
      warning && { ...warning, priority: 'WARNING' },
    ].filter(Boolean)
    const condition = await mutate<Condition>(ctx, CREATE_CONDITION, {
      accountId: resolveAccountId(ctx, accountId),
      policyId,
      condition: { ...settings, nrql: { query }, terms },
    })
    return { ...condition, url: entityUrl(ctx, condition.guid) }
  },
})
