import { defineTool, pageArgs, slicePage } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, resolveAccountId } from './connection.ts'
import { mutate, queryAccount } from './nerdgraph.ts'

const LIST_POLICIES = `query ListPolicies($accountId: Int!, $name: String, $cursor: String) {
  actor { account(id: $accountId) { alerts {
    policiesSearch(searchCriteria: { nameLike: $name }, cursor: $cursor) {
      nextCursor
      policies { id name accountId incidentPreference }
    }
  } } }
}`

const CREATE_POLICY = `mutation CreatePolicy($accountId: Int!, $policy: AlertsPolicyInput!) {
  result: alertsPolicyCreate(accountId: $accountId, policy: $policy) {
    id name accountId incidentPreference
  }
}`

interface Policy {
  id: string
  name: string
  accountId: number
  incidentPreference: string
}

interface PolicySearch {
  alerts: { policiesSearch: { nextCursor: string | null; policies: Policy[] } }
}

export const listAlertPolicies = defineTool({
  name: 'newrelic_list_alert_policies',
  description:
    "List an account's New Relic alert policies. Use it to find the policyId for a new condition or workflow. To see what is alerting now, use newrelic_search_entities.",
  integration: 'newrelic',
  effect: 'read',
  keywords: ['find policy', 'alarms', 'alert groups'],
  inputSchema: z.object({
    name: z.string().min(1).optional().describe("Part of the policy's name."),
    accountId: accountIdArg,
    ...pageArgs(),
  }),
  async handler(ctx, { name, accountId, ...paging }) {
    const { items, nextCursor } = await slicePage(paging, async (cursor) => {
      const variables = { accountId: resolveAccountId(ctx, accountId), name, cursor }
      const { alerts } = await queryAccount<PolicySearch>(ctx, LIST_POLICIES, variables)
      return { items: alerts.policiesSearch.policies, nextCursor: alerts.policiesSearch.nextCursor }
    })
    return { policies: items, nextCursor }
  },
})

export const createAlertPolicy = defineTool({
  name: 'newrelic_create_alert_policy',
  description:
    'Create a New Relic alert policy, the group that alert conditions belong to. It watches nothing until newrelic_create_static_nrql_condition adds one. Look in newrelic_list_alert_policies first, since names may repeat.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['new policy', 'alert group', 'set up alerting'],
  inputSchema: z.object({
    name: z.string().min(1).describe("The policy's name."),
    incidentPreference: z
      .enum(['PER_POLICY', 'PER_CONDITION', 'PER_CONDITION_AND_TARGET'])
      .default('PER_POLICY')
      .describe('One open issue for the policy, for each condition, or for each signal of each.'),
    accountId: accountIdArg,
  }),
  handler(ctx, { accountId, ...policy }) {
    return mutate<Policy>(ctx, CREATE_POLICY, {
      accountId: resolveAccountId(ctx, accountId),
      policy,
    })
  },
})
