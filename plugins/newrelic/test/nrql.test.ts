import { expect, test } from 'vitest'
import { runNrql } from '../tools/index.ts'
import { accountReply, newrelic } from './newrelic.ts'

test('runs NRQL as a variable, and gives rows, time range and warnings', async () => {
  const query = `SELECT count(*) FROM Log WHERE message = '") { id }  é' FACET host`
  const results = [{ facet: 'web-1', host: 'web-1', count: 42 }]
  const timeWindow = { begin: 1796122800000, end: 1796126400000 }
  const reply = accountReply({ nrql: { results, metadata: { messages: ['Sampled'], timeWindow } } })
  const { request, result } = await newrelic.run(runNrql, { query }, reply)

  expect(request.json.variables).toEqual({ accountId: 1234567, query, timeout: 30 })
  expect(request.json.query).not.toContain('FROM Log')
  expect(result).toEqual({
    results,
    since: '2026-12-01T11:00:00.000Z',
    until: '2026-12-01T12:00:00.000Z',
    warnings: ['Sampled'],
  })
})

test('takes another account and time limit', async () => {
  const args = { query: 'SHOW EVENT TYPES', accountId: 7, timeoutSec: 50 }
  const reply = accountReply({ nrql: { results: [], metadata: null } })
  const { request, result } = await newrelic.run(runNrql, args, reply)
  expect(request.json.variables).toMatchObject({ accountId: 7, timeout: 50 })
  expect(result).toEqual({ results: [] })
})
