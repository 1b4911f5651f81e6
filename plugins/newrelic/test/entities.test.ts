import { expect, test } from 'vitest'
import { addTagsToEntity, searchEntities } from '../tools/index.ts'
import { actorReply, mutationReply, newrelic, urlOf } from './newrelic.ts'

const outline = (guid) => ({
  guid,
  name: 'checkout',
  domain: 'APM',
  type: 'APPLICATION',
  accountId: 1234567,
  reporting: true,
  alertSeverity: 'CRITICAL',
})
const found = (guids, nextCursor = null) => {
  const tags = [{ key: 'team', values: ['payments'] }]
  const entities = guids.map((guid) => ({ ...outline(guid), permalink: urlOf(guid), tags }))
  return actorReply({ entitySearch: { results: { nextCursor, entities } } })
}

test('searches by every filter', async () => {
  const args = {
    name: 'check',
    domain: 'apm',
    type: 'application',
    alertSeverity: 'CRITICAL',
    accountId: 7,
    tags: { 'aws.region': 'eu-west-1' },
  }
  const { request, result } = await newrelic.run(searchEntities, args, found(['A']))
  expect(request.json.variables.query).toBe(
    "name LIKE 'check' AND domain = 'APM' AND type = 'APPLICATION' AND alertSeverity = 'CRITICAL'" +
      " AND tags.accountId = '7' AND tags.`aws.region` = 'eu-west-1'",
  )
  expect(result).toEqual({ entities: [{ ...outline('A'), url: urlOf('A') }] })
})

test('quotes and backslashes stay inside their strings', async () => {
  const args = { name: "x' OR name LIKE 'y", tags: { dir: 'C:\\' }, includeTags: true }
  const { request, result } = await newrelic.run(searchEntities, args, found(['A']))
  expect(request.json.variables.query).toBe(
    "name LIKE 'x\\' OR name LIKE \\'y' AND tags.`dir` = 'C:\\\\'",
  )
  expect(result.entities[0].tags).toEqual({ team: ['payments'] })
})

test.each([
  [{}, 'at least one filter'],
  [{ tags: { 'a` OR `b': 'c' } }, 'backtick'],
])('refuses the search %j', async (args, message) => {
  const { error } = await newrelic.fail(searchEntities, args)
  expect(error).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringContaining(message) })
})

test("pages within and across New Relic's pages", async () => {
  const page = (cursor, reply) =>
    newrelic.run(searchEntities, { name: 'c', limit: 2, cursor }, reply)
  const first = await page(undefined, found(['A', 'B', 'C'], 'more'))
  const second = await page(first.result.nextCursor, found(['A', 'B', 'C'], 'more'))
  const third = await page(second.result.nextCursor, found(['D']))

  const pages = [first, second, third]
  const guids = pages.map(({ result }) => result.entities.map(({ guid }) => guid).join(''))
  expect(guids).toEqual(['AB', 'C', 'D'])
  const cursors = pages.map(({ request }) => request.json.variables.cursor)
  expect(cursors).toEqual([undefined, undefined, 'more'])
  expect(third.result.nextCursor).toBeUndefined()
})

test('adds tags', async () => {
  const args = { guid: 'A', tags: { team: 'payments', zone: ['a', 'b'] } }
  const { request, result } = await newrelic.run(
    addTagsToEntity,
    args,
    mutationReply({ errors: [] }),
  )
  const tags = [
    { key: 'team', values: ['payments'] },
    { key: 'zone', values: ['a', 'b'] },
  ]
  expect(request.json.variables).toEqual({ guid: 'A', tags })
  expect(result).toEqual({ guid: 'A', added: tags, url: urlOf('A') })
})

test('a refused tag is an error', async () => {
  const reply = mutationReply({ errors: [{ type: 'INVALID_KEY', message: 'Reserved key' }] })
  const { error } = await newrelic.fail(addTagsToEntity, { guid: 'A', tags: { guid: 'x' } }, reply)
  expect(error.code).toBe('UPSTREAM_ERROR')
  expect(error.message).toContain('INVALID_KEY: Reserved key')
})
