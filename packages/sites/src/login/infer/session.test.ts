import { expect, it } from 'vitest'
import { inferIdentity } from './identity.ts'
import { candidatesIn, inferSessions } from './probe.ts'
import { inferCsrf, inferStorageToken } from './tokens.ts'

const HOME = 'https://app.example.com'
const TOKEN = 'k3Jx9QpL2mVt7RwZ'
const typed = { kind: 'fill', at: 0, value: 'ada', target: { type: 'text', hints: '' } }
const get = (path, headers = []) => ({
  at: 1,
  by: 'script',
  method: 'GET',
  url: HOME + path,
  headers,
  reply: { status: 200, headers: [['content-type', 'application/json']] },
})
const seenOf = (exchanges) => ({ url: `${HOME}/`, actions: [typed], exchanges, visits: [] })

it('repeats only GETs that are safe, lasting and the same for every user', () => {
  const unfit = [
    '/logout',
    '/x?do=abmelden',
    '/items/5/delete',
    '/users/ada',
    '/users/17',
    `/feed?t=${TOKEN}`,
    '/2fa/methods',
  ]
  const exchanges = [
    ...[...unfit, '/api/list?page=1', '/api/me?_=1700000000000'].map((it) => get(it)),
    { ...get('/save'), method: 'POST' },
  ]
  const paths = candidatesIn(seenOf(exchanges), HOME, `${HOME}/`).map(({ path }) => path)
  expect(paths).toEqual(['/', '/api/me', '/api/list?page=1'])
})

const reply = (body, status = 200, location) => ({ status, body, location })
it.each([
  ['a status', reply('{}', 419), { status: [401, 403, 419] }],
  [
    'a redirect',
    reply('', 302, '/auth/a1b2c3/x'),
    { status: [301, 302, 303, 307, 308, 401, 403], redirectTo: '/auth/' },
  ],
  [
    'a page',
    reply('<a href="/signin?to=x" class="nav-login">'),
    { status: [401, 403], content: 'class="nav-login"' },
  ],
  ['a link', reply('<a href="/w?id=a&amp;do=login">'), { status: [401, 403], content: 'do=login' }],
  ['JSON', reply('{"loggedIn":false}'), { status: [401, 403], content: '"loggedIn":false' }],
  ['nothing but the time', reply('<p id="login-help">12:01'), undefined],
  ['a failure', reply('', 503), undefined],
])('knows a visitor by %s', (_name, outside, dead) => {
  const samples = [{ path: '/x', inside: reply('<p id="login-help">12:00'), outside }]
  expect(inferSessions({ seen: seenOf([]), samples })[0]?.dead).toEqual(dead)
})

it.each([
  ['{"id":1,"user":{"login":"NAME"}}', true],
  ['{"email": "NAME@example.com"}', true],
  ['<meta name="user-login" content="NAME">', true],
  ['<b>x</b><div class="user-menu">Angemeldet als <b>NAME</b></div><b>y</b>', true],
  ['{"lastEditor":{"login":"NAME"}}', false],
  ['{"users":[{"login":"NAME"}]}', false],
  ['<li class="user"><b>NAME</b><li class="user"><b>bob</b>', false],
])('finds who is logged in from %s: %s', (template, isFound) => {
  const pattern = inferIdentity(
    { inside: template.replace('NAME', 'ada'), outside: '' },
    'Ada',
    () => false,
  )
  const other = pattern && new RegExp(pattern).exec(template.replace('NAME', 'grace'))?.[1]
  expect(other?.split('@')[0]).toBe(isFound ? 'grace' : undefined)
})

it.each([
  [TOKEN, ['authorization', `Bearer ${TOKEN}`], { header: 'authorization', prefix: 'Bearer' }],
  [`"${TOKEN}"`, ['x-auth', TOKEN], { header: 'x-auth', prefix: '', path: [] }],
  [
    JSON.stringify({ a: JSON.stringify({ b: TOKEN }) }),
    ['authorization', TOKEN],
    { header: 'authorization', prefix: '', path: ['a', 'b'] },
  ],
  [TOKEN, ['x-device', TOKEN], undefined],
])('finds the stored value %s in the header %s', (value, header, rule) => {
  const found = inferStorageToken([{ storage: 'local', key: 'k', value }], [get('/', [header])])
  expect(found?.rule).toEqual(rule && { key: 'k', ...rule })
})

it('takes CSRF rules from what the pages sent, and then from conventions', () => {
  const requests = [
    get('/', [
      ['cookie', `my_csrf=${TOKEN}%3D`],
      ['x-guard', `${TOKEN}=`],
    ]),
  ]
  const meta = new Map([
    ['csrf-token', 'x'],
    ['csrf-param', 'authenticity_token'],
  ])
  const forms = [{ fields: [{ name: 'authenticity_token', type: 'hidden' }] }]
  expect(
    inferCsrf({ requests, cookies: ['sid', 'my_csrf', '_xsrf'], page: { path: '/', meta, forms } }),
  ).toEqual([
    { from: { cookie: 'my_csrf', page: '/' }, header: 'x-guard' },
    { from: { cookie: '_xsrf', page: '/' }, header: 'x-xsrftoken' },
    {
      from: { meta: 'csrf-token', page: '/' },
      header: 'x-csrf-token',
      field: 'authenticity_token',
    },
  ])
})
