import { expect, test } from 'vitest'
import {
  createAiNotificationsChannel,
  createAiNotificationsDestination,
  createAiWorkflow,
  listAiNotificationsDestinations,
} from '../tools/index.ts'
import { accountReply, mutationReply, newrelic, urlOf } from './newrelic.ts'

const destination = { id: 'd-1', guid: 'G', name: 'Ops', type: 'WEBHOOK', active: true }
const listed = (entities, error = null) =>
  accountReply({ aiNotifications: { destinations: { nextCursor: null, entities, error } } })

test('lists destinations', async () => {
  const { request, result } = await newrelic.run(
    listAiNotificationsDestinations,
    { name: 'Op' },
    listed([destination]),
  )
  expect(request.json.variables).toEqual({ accountId: 1234567, name: 'Op' })
  expect(result).toEqual({ destinations: [{ ...destination, url: urlOf('G') }] })
})

test('a refused list is an error, not an empty list', async () => {
  const reply = listed([], { type: 'UNAUTHORIZED_ACCOUNT', description: 'No access', details: '' })
  const { error } = await newrelic.fail(listAiNotificationsDestinations, {}, reply)
  expect(error.message).toContain('UNAUTHORIZED_ACCOUNT: No access')
})

test.each([
  [undefined, undefined],
  [
    { type: 'BASIC', user: 'u', password: 'p' },
    { type: 'BASIC', basic: { user: 'u', password: 'p' } },
  ],
  [
    { type: 'TOKEN', token: 't', prefix: 'Bearer' },
    { type: 'TOKEN', token: { token: 't', prefix: 'Bearer' } },
  ],
  [
    { type: 'CUSTOM_HEADERS', customHeaders: { 'X-Key': 'k' } },
    { type: 'CUSTOM_HEADERS', customHeaders: { customHeaders: [{ key: 'X-Key', value: 'k' }] } },
  ],
])('creates a destination with the auth %j', async (auth, sentAuth) => {
  const url = 'https://hooks.example/1'
  const { request, result } = await newrelic.run(
    createAiNotificationsDestination,
    { name: 'Ops', type: 'WEBHOOK', properties: { url }, auth },
    mutationReply({ destination, error: null }),
  )
  const properties = [{ key: 'url', value: url }]
  expect(request.json.variables).toEqual({
    accountId: 1234567,
    destination: { name: 'Ops', type: 'WEBHOOK', properties, auth: sentAuth },
  })
  expect(result).toEqual({ ...destination, url: urlOf('G') })
})

const newChannel = { name: 'Mail', type: 'EMAIL', destinationId: 'd-1' }

test('creates a channel', async () => {
  const channel = { id: 'c-1', ...newChannel }
  const { request, result } = await newrelic.run(
    createAiNotificationsChannel,
    { ...newChannel, properties: { subject: '{{issueTitle}}' } },
    mutationReply({ channel, error: null }),
  )
  const properties = [{ key: 'subject', value: '{{issueTitle}}' }]
  expect(request.json.variables).toEqual({
    accountId: 1234567,
    channel: { ...newChannel, product: 'IINT', properties },
  })
  expect(result).toEqual(channel)
})

test.each([
  [{ type: 'LIMIT_REACHED', description: 'Too many', details: '4000' }, 'Too many: 4000'],
  [{ details: 'Invalid', fields: [{ field: 'subject', message: 'is long' }] }, 'subject is long'],
  [{ constraints: [{ name: 'issuetype', dependencies: ['project'] }] }, 'issuetype needs project'],
])('explains the channel error %j', async (problem, message) => {
  const reply = mutationReply({ channel: null, error: problem })
  const { error } = await newrelic.fail(createAiNotificationsChannel, newChannel, reply)
  expect(error).toMatchObject({ code: 'UPSTREAM_ERROR', message: expect.stringContaining(message) })
})

test('creates a workflow for some policies', async () => {
  const filter = { attribute: 'priority', operator: 'EQUAL', values: ['CRITICAL'] }
  const workflow = { id: 'w-1', guid: 'W', name: 'Page', enabled: true }
  const { request, result } = await newrelic.run(
    createAiWorkflow,
    { name: 'Page', channelIds: ['c-1'], policyIds: [88], filters: [filter], triggers: ['CLOSED'] },
    mutationReply({ workflow, errors: [] }),
  )
  const byPolicy = { attribute: 'labels.policyIds', operator: 'EXACTLY_MATCHES', values: ['88'] }
  expect(request.json.variables).toEqual({
    accountId: 1234567,
    workflow: {
      name: 'Page',
      mutingRulesHandling: 'DONT_NOTIFY_FULLY_MUTED_ISSUES',
      workflowEnabled: true,
      destinationsEnabled: true,
      destinationConfigurations: [{ channelId: 'c-1', notificationTriggers: ['CLOSED'] }],
      issuesFilter: { name: 'Page', type: 'FILTER', predicates: [byPolicy, filter] },
    },
  })
  expect(result).toEqual({ ...workflow, url: urlOf('W') })
})

test('a refused workflow is an error', async () => {
  const errors = [{ type: 'DUPLICATE', description: 'The name is taken' }]
  const reply = mutationReply({ workflow: null, errors })
  const { error } = await newrelic.fail(createAiWorkflow, { name: 'A', channelIds: ['c-1'] }, reply)
  expect(error.message).toContain('DUPLICATE: The name is taken')
})
