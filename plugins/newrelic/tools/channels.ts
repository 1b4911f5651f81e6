import { defineTool } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, resolveAccountId } from './connection.ts'
import { mutate } from './nerdgraph.ts'
import { keyValues, NOTIFICATION_ERROR } from './notification-parts.ts'

const CREATE_CHANNEL = `mutation CreateChannel(
  $accountId: Int!, $channel: AiNotificationsChannelInput!
) {
  result: aiNotificationsCreateChannel(accountId: $accountId, channel: $channel) {
    channel { id name type destinationId }
    ${NOTIFICATION_ERROR}
  }
}`

interface Channel {
  id: string
  name: string
  type: string
  destinationId: string
}

export const createAiNotificationsChannel = defineTool({
  name: 'newrelic_create_ai_notifications_channel',
  description:
    'Create the message that New Relic sends to a destination: an email subject, a Slack channel, a webhook payload. Step 2 of 3: it needs a destination, and sends nothing until newrelic_create_ai_workflow uses it.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['alert message', 'notification template'],
  inputSchema: z.object({
    name: z.string().min(1).describe("The channel's name."),
    destinationId: z.string().min(1).describe('From newrelic_list_ai_notifications_destinations.'),
    type: z
      .enum([
        'EMAIL',
        'WEBHOOK',
        'SLACK',
        'MICROSOFT_TEAMS',
        'PAGERDUTY_ACCOUNT_INTEGRATION',
        'PAGERDUTY_SERVICE_INTEGRATION',
        'JIRA_CLASSIC',
        'JIRA_NEXTGEN',
        'SERVICENOW_EVENTS',
        'SERVICENOW_INCIDENTS',
        'SERVICE_NOW_APP',
        'EVENT_BRIDGE',
        'MOBILE_PUSH',
      ])
      .describe("Must suit the destination's type."),
    properties: keyValues
      .prefault({})
      .describe(
        'By type: subject for EMAIL, channelId for SLACK, payload for WEBHOOK, summary for PagerDuty. Values may use variables such as {{issueTitle}}.',
      ),
    accountId: accountIdArg,
  }),
  async handler(ctx, { accountId, ...settings }) {
    const { channel } = await mutate<{ channel: Channel }>(ctx, CREATE_CHANNEL, {
      accountId: resolveAccountId(ctx, accountId),
      // IINT is the product that workflows belong to.
      channel: { ...settings, product: 'IINT' },
    })
    return channel
  },
})
