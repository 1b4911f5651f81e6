import { defineTool, pageArgs, slicePage } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, entityUrl, resolveAccountId } from './connection.ts'
import { mutate, type Problem, queryAccount, throwProblems } from './nerdgraph.ts'
import { keyValues, NOTIFICATION_ERROR } from './notification-parts.ts'

const LIST_DESTINATIONS = `query ListDestinations($accountId: Int!, $name: String, $cursor: String) {
  actor { account(id: $accountId) { aiNotifications {
    destinations(filters: { name: $name }, cursor: $cursor) {
      nextCursor
      entities { id guid name type active }
      error { type description details }
    }
  } } }
}`

const CREATE_DESTINATION = `mutation CreateDestination(
  $accountId: Int!, $destination: AiNotificationsDestinationInput!
) {
  result: aiNotificationsCreateDestination(accountId: $accountId, destination: $destination) {
    destination { id guid name type active }
    ${NOTIFICATION_ERROR}
  }
}`

interface Destination {
  id: string
  guid: string
  name: string
  type: string
  active: boolean
}

interface DestinationSearch {
  aiNotifications: {
    destinations: { nextCursor: string | null; entities: Destination[]; error: Problem | null }
  }
}

export const listAiNotificationsDestinations = defineTool({
  name: 'newrelic_list_ai_notifications_destinations',
  description:
    'List the places that New Relic can already send alerts to. Use it to find the destinationId for newrelic_create_ai_notifications_channel, above all for Slack, which can be connected only in New Relic itself.',
  integration: 'newrelic',
  effect: 'read',
  keywords: ['recipients', 'where alerts go', 'contact points'],
  inputSchema: z.object({
    name: z.string().min(1).optional().describe("Part of the destination's name."),
    accountId: accountIdArg,
    ...pageArgs(),
  }),
  async handler(ctx, { name, accountId, ...paging }) {
    const { items, nextCursor } = await slicePage(paging, async (cursor) => {
      const variables = { accountId: resolveAccountId(ctx, accountId), name, cursor }
      const account = await queryAccount<DestinationSearch>(ctx, LIST_DESTINATIONS, variables)
      const { destinations } = account.aiNotifications
      throwProblems(destinations)
      return { items: destinations.entities, nextCursor: destinations.nextCursor }
    })
    const destinations = items.map((item) => ({ ...item, url: entityUrl(ctx, item.guid) }))
    return { destinations, nextCursor }
  },
})

const Auth = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('BASIC'),
    user: z.string().min(1).describe('The user name.'),
    password: z.string().min(1).describe('The password or API token.'),
  }),
  z.object({
    type: z.literal('TOKEN'),
    token: z.string().min(1).describe('The token or integration key.'),
    prefix: z.string().optional().describe('"Bearer" for a webhook, "Token token=" for PagerDuty.'),
  }),
  z.object({
    type: z.literal('CUSTOM_HEADERS'),
    customHeaders: keyValues.describe('The value of each header.'),
  }),
])

const AUTH_FIELDS = { BASIC: 'basic', TOKEN: 'token', CUSTOM_HEADERS: 'customHeaders' }

function toCredentials({ type, ...credentials }: z.infer<typeof Auth>) {
  return { type, [AUTH_FIELDS[type]]: credentials }
}

export const createAiNotificationsDestination = defineTool({
  name: 'newrelic_create_ai_notifications_destination',
  description:
    'Create a place for New Relic to send alerts to: email, a webhook, PagerDuty, Jira or ServiceNow. Step 1 of 3, before newrelic_create_ai_notifications_channel and newrelic_create_ai_workflow. For Slack, Teams or one that exists, use newrelic_list_ai_notifications_destinations.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['recipient', 'contact point', 'on-call', 'endpoint'],
  inputSchema: z.object({
    name: z.string().min(1).describe("The destination's name."),
    type: z
      .enum([
        'EMAIL',
        'WEBHOOK',
        'PAGERDUTY_ACCOUNT_INTEGRATION',
        'PAGERDUTY_SERVICE_INTEGRATION',
        'JIRA',
        'SERVICE_NOW',
        'SERVICE_NOW_APP',
        'EVENT_BRIDGE',
        'MOBILE_PUSH',
      ])
      .describe('The kind of destination.'),
    properties: keyValues
      .prefault({})
      .describe(
        '{"email": "a@example.com"} for EMAIL; {"url": "…"} for WEBHOOK, JIRA, SERVICE_NOW.',
      ),
    auth: Auth.optional().describe('How New Relic signs in to the destination.'),
    accountId: accountIdArg,
  }),
  async handler(ctx, { accountId, auth, ...settings }) {
    const { destination } = await mutate<{ destination: Destination }>(ctx, CREATE_DESTINATION, {
      accountId: resolveAccountId(ctx, accountId),
      destination: { ...settings, auth: auth && toCredentials(auth) },
    })
    return { ...destination, url: entityUrl(ctx, destination.guid) }
  },
})
