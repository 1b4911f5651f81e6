import { expect, test } from 'vitest'
import { exchange } from '../../test/check.ts'
import { checkPlugin } from '../check-plugin.ts'
import { slackMethods } from './slack.ts'

const text = { type: 'string' }
const method = (rest) => ({ http_method: 'POST', args: { properties: {} }, ...rest })
const links = { type: 'array', items: { required: ['id'], properties: { id: text } } }

const files = {
  'slack-methods': {
    'notes.add': method({
      scope: { user: ['notes:admin', 'notes:write'] },
      args: {
        required: ['token', 'title'],
        properties: { token: text, title: text, size: { type: 'integer', minimum: 1 }, links },
      },
      output: { properties: { author: { schema: 'user' }, extra: { schema: 'undescribed' } } },
    }),
    'notes.purge': method({ scope: { user: ['notes:admin'] } }),
    'notes.ring': method({ scope: { bot: ['notes:write'] } }),
    'notes.star': method({ deprecated: true }),
    'notes.upload': method(),
  },
  'slack-openapi-2021': {
    paths: {
      '/notes.add': { post: { responses: { 200: { schema: { properties: { cursor: text } } } } } },
    },
    definitions: {
      defs_id: text,
      objs_user: {
        items: [
          { type: 'object', properties: { id: { $ref: '#/definitions/defs_id' } } },
          { type: 'object', properties: { tz: { type: ['null', 'string'] } } },
        ],
      },
    },
  },
}

const call = (name, body = '', reply = { ok: true }, rest = {}) => ({
  ...exchange('POST /', { reply }),
  url: `https://slack.com/api/${name}`,
  headers: { 'content-type': 'application/x-www-form-urlencoded' },
  body,
  ...rest,
})
const add = (reply, rest) => call('notes.add', 'title=a', reply, rest)

function check(...exchanges) {
  const descriptions = [slackMethods({ scopes: ['notes:write'], removed: ['notes.upload'] })]
  const run = { contract: { descriptions }, tools: ['desk_tool'], exchanges }
  return checkPlugin(run, (file) => files[file])
}

test('passes good calls, and refuses each of them once it is spoiled', () => {
  const { failures, passed, proofs } = check(
    call('notes.add', 'title=a&size=2&links=[{"id":"1"},{"id":"2"}]'),
    call('notes.add?title=a'),
    add({ ok: true, author: { id: 'U1' }, extra: [1] }),
    add({ ok: true, author: { tz: null }, cursor: 'a' }),
    add({ ok: false, error: 'too_long' }),
  )
  expect({ failures, passed }).toEqual({ failures: [], passed: 5 })
  expect(proofs).toHaveLength(6)
  expect(proofs.filter(({ tried, refused }) => refused < tried)).toEqual([])
})

test.each([
  ['no operation for POST', call('notes.nope')],
  ['no operation for GET', add(undefined, { method: 'GET' })],
  ['no operation for POST https://desk', add(undefined, { url: 'https://desk.example/notes.add' })],
  ['args.title is missing', call('notes.add')],
  ['args.token is unknown', call('notes.add', 'title=a&token=t')],
  ['args.size is below 1', call('notes.add', 'title=a&size=0')],
  ['args.links must be array', call('notes.add', 'title=a&links=1,2')],
  ['args.links[].id is missing', call('notes.add', 'title=a&links=[{}]')],
  ['body is not a form', add(undefined, { headers: { 'content-type': 'application/json' } })],
  ['needs one of the scopes notes:admin', call('notes.purge')],
  ['takes no user token', call('notes.ring')],
  ['notes.star is deprecated', call('notes.star')],
  ['notes.upload is removed', call('notes.upload')],
  ['reply is not JSON with ok', add({})],
  ['reply.cursor must be string', add({ ok: true, cursor: 1 })],
  ['reply.writer is unknown', add({ ok: true, writer: {} })],
  ['reply.author.nick is unknown', add({ ok: true, author: { nick: 'a' } })],
  ['reply.author.id must be string', add({ ok: true, author: { id: 1 } })],
])('fails with: %s', (problem, wrong) => {
  expect(check(add(), wrong).failures).toEqual([expect.stringContaining(problem)])
})
