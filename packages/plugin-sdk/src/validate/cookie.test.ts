import { expect, it } from 'vitest'
import { validateManifest } from './manifest.ts'

const SITE = { type: 'cookie', loginUrl: 'https://a.example/login', targetDomain: 'a.example' }
const probe = { path: '/me', alive: [200] }
const validate = (more) => validateManifest({ name: 'a', version: '1', auth: { ...SITE, ...more } })
const rule = (from, to = { header: 'X-Token' }) => ({ csrf: [{ from, ...to }] })

it.each([
  rule({ cookie: '_xsrf' }),
  rule({ cookie: '_xsrf', page: '/tree' }, { field: 'form[_token]' }),
  rule({ meta: 'csrf-token', page: '/' }),
  rule({ field: 'sectok', page: '/doku.php?do=edit' }),
  { session: { probe, dead: { content: 'id="login"' } } },
  { session: { probe, dead: {} } },
  { storageToken: { storage: 'session', key: 'auth', path: ['a'], header: 'X-Auth', prefix: '' } },
])('keeps %j', (more) => {
  const { integration, problems } = validate(more)
  expect(problems).toEqual([])
  expect(integration.auth).toEqual({ ...SITE, ...more })
})

it.each([
  [{ csrf: { from: { cookie: 'a' } } }, 'csrf', 'a list of rules'],
  [rule({}), 'csrf[0].from', 'exactly one'],
  [rule({ cookie: 'a', meta: 'b', page: '/' }), 'csrf[0].from', 'exactly one'],
  [rule({ meta: 'b' }), 'csrf[0].from.page', 'the path of a page'],
  [rule({ meta: 'b', page: '//b.example/' }), 'csrf[0].from.page', 'starts with one "/"'],
  [rule({ cookie: 'a' }, {}), 'csrf[0]', 'where the token goes'],
  [rule({ cookie: 'a' }, { header: 'X: y' }), 'csrf[0].header', 'a header name'],
  [rule({ cookie: 'a' }, { field: 'a"\r\n' }), 'csrf[0].field', 'no quote'],
  [{ session: { dead: {} } }, 'session.dead', '`status` or `content`'],
  [{ session: { dead: { content: 'Log in' } } }, 'session.probe', 'needs a probe'],
  [{ session: { probe, dead: { content: ' ' } } }, 'session.dead.content', 'empty'],
  [{ session: { probe, dead: { redirectTo: '/in' } } }, 'session.dead.status', '[302]'],
  [{ storageToken: {} }, 'storageToken.key', 'Missing'],
  [{ storageToken: { key: 'a', path: 'b.c' } }, 'storageToken.path', 'a list of keys'],
  [{ storageToken: { key: 'a', storage: 'localStorage' } }, 'storageToken.storage', '"local"'],
  [{ storageToken: { key: 'a', header: 'Cookie' } }, 'storageToken.header', 'another job'],
  [{ storageToken: { key: 'a', prefix: 'Bearer ' } }, 'storageToken.prefix', 'one word'],
])('refuses %j', (more, field, words) => {
  expect(validate(more).problems).toEqual([
    { severity: 'error', field: `auth.${field}`, message: expect.stringContaining(words) },
  ])
})
