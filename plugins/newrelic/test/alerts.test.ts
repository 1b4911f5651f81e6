import { expect, test } from 'vitest'
import { createAlertPolicy, createStaticNrqlCondition, listAlertPolicies } from '../tools/index.ts'
import { accountReply, mutationReply, newrelic, urlOf } from './newrelic.ts'

const policy = { id: '88', name: 'Shop', accountId: 1234567, incidentPreference: 'PER_POLICY' }
const query = 'SELECT count(*) FROM TransactionError'

test('lists policies and follows the cursor', async () => {
  const page = (nextCursor) =>
    accountReply({ alerts: { policiesSearch: { nextCursor, policies: [policy] } } })
  const first = await newrelic.run(listAlertPolicies, { name: 'Sh' }, page('more'))
  const args = { name: 'Sh', cursor: first.result.nextCursor }
  const { request, result } = await newrelic.run(listAlertPolicies, args, page(null))
  expect(request.json.variables).toEqual({ accountId: 1234567, name: 'Sh', cursor: 'more' })
  expect(result).toEqual({ policies: [policy] })
})

test('creates a policy', async () => {
  const reply = mutationReply(policy)
  const { request, result } = await newrelic.run(createAlertPolicy, { name: 'Shop' }, reply)
  expect(request.json.variables).toEqual({
    accountId: 1234567,
    policy: { name: 'Shop', incidentPreference: 'PER_POLICY' },
  })
  expect(result).toEqual(policy)
})

test('creates a condition with both thresholds', async () => {
  const warning = {
    threshold: 0,
    operator: 'NOT_EQUALS',
    thresholdDuration: 120,
    thresholdOccurrences: 'AT_LEAST_ONCE',
  }
  const settings = {
    name: 'Errors',
    description: 'Checkout is failing',
    runbookUrl: 'https://wiki.example/errors',
    violationTimeLimitSeconds: 3600,
    signal: {
      aggregationWindow: 120,
      aggregationMethod: 'EVENT_TIMER',
      aggregationTimer: 60,
      slideBy: 60,
      fillOption: 'STATIC',
      fillValue: 0,
    },
    expiration: {
      expirationDuration: 600,
      openViolationOnExpiration: true,
      closeViolationsOnExpiration: false,
    },
  }
  const created = { id: '5', name: 'Errors', policyId: '88', enabled: true, guid: 'C' }
  const { request, result } = await newrelic.run(
    createStaticNrqlCondition,
    { ...settings, policyId: 88, query, critical: { threshold: 2.5 }, warning },
    mutationReply(created),
  )
  const defaults = { operator: 'ABOVE', thresholdDuration: 300, thresholdOccurrences: 'ALL' }
  const terms = [
    { ...defaults, threshold: 2.5, priority: 'CRITICAL' },
    { ...warning, priority: 'WARNING' },
  ]
  expect(request.json.variables).toEqual({
    accountId: 1234567,
    policyId: '88',
    condition: { ...settings, enabled: true, nrql: { query }, terms },
  })
  expect(result).toEqual({ ...created, url: urlOf('C') })
})

test('refuses a condition with no threshold', async () => {
  const args = { policyId: '88', name: 'Errors', query }
  const { error } = await newrelic.fail(createStaticNrqlCondition, args)
  expect(error.code).toBe('INVALID_ARGS')
  expect(error.message).toContain('Give critical, warning or both')
})
