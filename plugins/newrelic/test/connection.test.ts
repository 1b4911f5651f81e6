import { validateManifest } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'
import { addTagsToEntity, createAlertPolicy, listAccounts, runNrql } from '../tools/index.ts'
import { accountReply, actorReply, connect, mutationReply, newrelic } from './newrelic.ts'

const nrql = { query: 'SELECT count(*) FROM Log' }

test('the manifest is valid', () => {
  expect(validateManifest(manifest)).toMatchObject({ problems: [] })
})

test('lists accounts a page at a time', async () => {
  const accounts = [
    { id: 1, name: 'Production' },
    { id: 2, name: 'Staging' },
  ]
  const first = await newrelic.run(listAccounts, { limit: 1 }, actorReply({ accounts }))
  const cursor = first.result.nextCursor
  const second = await newrelic.run(listAccounts, { limit: 1, cursor }, actorReply({ accounts }))
  expect(first.request.json.query).toContain('accounts { id name }')
  expect(first.result.accounts).toEqual([accounts[0]])
  expect(second.result).toEqual({ accounts: [accounts[1]] })
})

test.each([
  ['US', 'api.newrelic.com', 'one.newrelic.com'],
  ['EU', 'api.eu.newrelic.com', 'one.eu.newrelic.com'],
  ['JP', 'api.jp.newrelic.com', 'one.jp.newrelic.com'],
])('the %s region has its own API and links', async (region, api, app) => {
  const args = { guid: 'MXxB', tags: { team: 'a' } }
  const reply = mutationReply({ errors: [] })
  const { request, result } = await connect({ region }).run(addTagsToEntity, args, reply)
  expect(request).toMatchObject({ method: 'POST', url: `https://${api}/graphql` })
  expect(result.url).toBe(`https://${app}/redirect/entity/MXxB`)
})

test.each([
  [{ region: 'other.example', accountId: '1' }, 'NOT_CONNECTED', 'pick a region: US, EU, JP'],
  [{ region: 'US' }, 'INVALID_ARGS', 'no default account. Pass accountId'],
  [{ region: 'US', accountId: 'Production' }, 'INVALID_ARGS', '"Production", is not a number'],
])('with %j nothing is sent', async (config, code, message) => {
  const { error } = await connect(config).fail(runNrql, nrql)
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) })
})

test.each([401, 200])('a key refused with %i hints at the region', async (status) => {
  const reply = Response.json({ errors: [{ message: 'Invalid API key' }] }, { status })
  const { error } = await newrelic.fail(listAccounts, {}, reply)
  expect(error).toMatchObject({ code: 'UPSTREAM_ERROR', details: { status } })
  expect(error.message).toMatch(/Invalid API key.*wrong region/)
})

test('errors inside a 200 are thrown, even beside data', async () => {
  const reply = { ...accountReply({ nrql: null }), errors: [{ message: 'NRQL Syntax Error' }] }
  const { error } = await newrelic.fail(runNrql, nrql, reply)
  expect(error).toMatchObject({
    code: 'UPSTREAM_ERROR',
    message: 'New Relic reported an error: NRQL Syntax Error',
  })
})

test('an account or a mutation that comes back null is an error', async () => {
  const query = await newrelic.fail(runNrql, nrql, accountReply(null))
  const mutation = await newrelic.fail(createAlertPolicy, { name: 'A' }, mutationReply(null))
  expect(query.error.message).toContain('cannot see account 1234567')
  expect(mutation.error.message).toContain('did not confirm')
})

test.each([
  [new Response(null, { status: 429, headers: { 'retry-after': '12' } }), 12],
  [{ errors: [{ message: 'Slow down', extensions: { errorClass: 'TOO_MANY_REQUESTS' } }] }, 60],
])('a rate limit gives the wait (%#)', async (reply, retryAfterSec) => {
  const { error } = await newrelic.fail(listAccounts, {}, reply)
  expect(error).toMatchObject({ code: 'RATE_LIMITED', details: { retryAfterSec } })
})
