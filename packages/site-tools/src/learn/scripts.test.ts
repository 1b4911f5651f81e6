import { randomBytes, randomUUID } from 'node:crypto'
import { ExactNumber } from '@workbench/common'
import { createSchema, createYoga } from 'graphql-yoga'
import { describe, expect, it } from 'vitest'
import { form, json, page, startSite } from '../../test/recorded.ts'

const token = () => `${randomBytes(18).toString('hex')}+/${randomBytes(9).toString('hex')}=`
const sentJson = (site) => JSON.parse(site.last().body)

describe('a token', () => {
  it.each([
    ['a meta tag', (it) => page(`<meta name="csrf-token" content="${it}">`)],
    [
      'a loose field',
      (it) => page(`<input type="hidden" name="t" value="${it.replace('+', '&#43;')}">`),
    ],
    [
      'a script',
      (it) => page(`<script>window.config = { lang: 'en', csrfToken: '${it}' }</script>`),
    ],
    [
      'escaped JSON',
      (it) => page(`<script>var c = {"nonce":"${it.replace('/', '\\/')}"}</script>`),
    ],
    ['an attribute', (it) => page(`<body data-csrf="${it}">`)],
    ['a JSON reply', (it) => ({ user: { csrf: it } })],
    ['a header', (it) => new Response('{}', { headers: { 'x-csrf-token': it } })],
  ])('is fetched from %s', async (_, give) => {
    let current = token()
    const site = await startSite(({ method }) => (method === 'GET' ? give(current) : { id: 1 }))
    await site.open('/home')
    await site.ajax('/notes', json({ title: 'Hi' }, 'POST', { 'x-csrf-token': current }))
    current = token()
    const { call, csrf } = await site.learn()
    expect(await call({ title: 'New' })).toEqual({ id: 1 })
    expect([site.last().headers['x-csrf-token'], csrf]).toEqual([current, []])
  })

  it('is left to the sign-in if it comes from a cookie, or if a rule adds it', async () => {
    const value = token()
    const site = await startSite(() => ({}))
    const headers = { cookie: `guard=${encodeURIComponent(value)}`, 'x-guard': value }
    await site.ajax(
      '/notes',
      json({ title: 'Hi' }, 'POST', { ...headers, authorization: `Bearer ${token()}` }),
    )
    const { call, csrf } = await site.learn()
    expect(csrf).toEqual([{ from: { cookie: 'guard' }, header: 'x-guard' }])
    await call({ title: 'New' })
    expect(Object.keys(site.last().headers).filter((it) => /guard|cookie|auth/.test(it))).toEqual(
      [],
    )
    expect((await site.learn({ csrf })).csrf).toEqual([])
  })

  it('with no source gives no tool, and nor does a password', async () => {
    const site = await startSite(() => ({}))
    await site.ajax('/notes', form({ title: 'Hi', csrf_token: token() }))
    site.type('hunter2', { secret: true })
    await site.ajax('/email', json({ address: 'a@example.com', confirm: 'hunter2' }))
    const { tools, skipped } = await site.learn()
    expect(tools).toEqual([])
    expect(Object.fromEntries(skipped.map((it) => [it.request, it.reason]))).toEqual({
      'POST /notes': expect.stringMatching(/token csrf_token/),
      'POST /email': expect.stringMatching(/needs a password/),
    })
  })
})

describe('a document that is sent back whole', () => {
  const node = (id, name) => ({ id, name, type: 'step', x: 10, y: 20 })
  const [A, B, C] = ['a1b2c3d4e5f60001', 'a1b2c3d4e5f60002', 'a1b2c3d4e5f60003']

  async function recordChange(
    change,
    { nodes = [node(A, 'First'), node(B, 'Second')], isRead = true } = {},
  ) {
    const state = { nodes, rev: randomBytes(16).toString('hex') }
    const site = await startSite(({ method, body }) => {
      if (method === 'GET') return state
      if (JSON.parse(body).rev !== state.rev)
        return Response.json({ message: 'Stale' }, { status: 409 })
      Object.assign(state, JSON.parse(body), { rev: randomBytes(16).toString('hex') })
      return { rev: state.rev }
    })
    if (isRead) await site.ajax('/board?_=1700000000001')
    await site.ajax('/board', json({ nodes: change(structuredClone(nodes)), rev: state.rev }))
    // Someone else works on it after the recording.
    state.nodes = [node(C, 'Theirs'), ...state.nodes.map((it) => ({ ...it, info: 'Theirs' }))]
    return { state, ...(await site.learn({ asHar: true })) }
  }

  it('gets only the recorded change', async () => {
    const { state, offered, call } = await recordChange(([a, b]) => [
      { ...a, info: '' },
      { ...b, name: 'Renamed' },
    ])
    expect(offered).toEqual(['name'])
    await call({ name: 'Again' })
    expect(state.nodes.map((it) => [it.name, it.info])).toEqual([
      ['Theirs', undefined],
      ['First', 'Theirs'],
      ['Again', 'Theirs'],
    ])
  })

  it.each([[[]], [[node(A, 'First')]]])(
    'gets an added item with a new id each time (%#)',
    async (nodes) => {
      const added = { ...node('9f8e7d6c5b4a3921', 'Mine'), next: ['9f8e7d6c5b4a3921'] }
      const { state, call } = await recordChange((it) => [...it, added], { nodes })
      await call({ name: 'One' })
      await call({ name: 'Two' })
      expect(state.nodes.map((it) => it.name)).toEqual([
        'Theirs',
        ...nodes.map((it) => it.name),
        'Mine',
        'One',
        'Two',
      ])
      expect(new Set(state.nodes.map((it) => it.id)).size).toBe(state.nodes.length)
      expect(state.nodes.at(-1).next).toEqual([state.nodes.at(-1).id])
    },
  )

  it('is destructive if it loses an item', async () => {
    const { state, tool, call } = await recordChange(([a]) => [a])
    expect(tool.effect).toBe('destructive')
    await expect(call({ node_id: B })).rejects.toThrow(/Nothing was changed.*an item whose id/)
    await call({ node_id: A })
    expect(state.nodes.map((it) => it.id)).toEqual([C])
  })

  it('is an argument if the recording does not show where it came from', async () => {
    const { offered, tool } = await recordChange((it) => it, { isRead: false })
    expect(offered).toEqual(['nodes', 'rev'])
    expect(tool.arguments[0].description).toMatch(/Read it first/)
  })

  it('may be one record of a list', async () => {
    const todos = [
      { id: 1, title: 'Milk', due: 'Monday', done: false },
      { id: 2, title: 'Eggs', due: 'Friday', done: true },
    ]
    const site = await startSite(({ method }) => (method === 'GET' ? todos : {}))
    await site.ajax('/todos')
    await site.ajax('/todos/1', json({ ...todos[0], title: 'Oat milk' }, 'PUT'))
    await (await site.learn()).call({ todo_id: '2', title: 'Ham' })
    expect(sentJson(site)).toEqual({ ...todos[1], title: 'Ham' })
  })
})

it('makes ids and times anew, keeps long numbers, and gives each place its own kind', async () => {
  const site = await startSite(() => ({}))
  await site.open('/')
  const [id, key] = [randomUUID(), randomUUID()]
  const body = {
    id,
    room_id: 12345,
    sent: Date.now(),
    flags: { a: { b: new ExactNumber('9007199254740993') } },
  }
  await site.ajax(
    '/rooms/12345/messages',
    json({ ...body, text: 'Hello there' }, 'POST', { 'idempotency-key': key }),
  )
  site.recording.exchanges[1].at -= 60_000
  site.recording.exchanges[1].body = site.recording.exchanges[1].body.replace(
    String(body.sent),
    body.sent - 60_000,
  )
  const { offered, call } = await site.learn()
  expect(offered).toEqual(['room_id', 'text'])
  await call({ room_id: '7', text: 'Hi' })
  const sent = sentJson(site)
  expect([site.last().url, sent.room_id, sent.sent >= body.sent]).toEqual([
    '/rooms/7/messages',
    7,
    true,
  ])
  expect(site.last().body).toContain('9007199254740993')
  for (const made of [sent.id, site.last().headers['idempotency-key']]) {
    expect(made).toMatch(/^[\da-f-]{36}$/)
    expect([id, key]).not.toContain(made)
  }
  await expect(call({ room_id: 'x', text: 'Hi' })).rejects.toThrow(/Expected a number/)
})

it.each([
  ['HTML', '<p>Fish &amp; chips</p>', '<p>&lt;b&gt;&quot;ü</p>'],
  ['base64', btoa('Fish & chips'), Buffer.from('<b>"ü').toString('base64')],
  ['an address', '/find?q=Fish%20%26%20chips&n=1', '/find?q=%3Cb%3E%22%C3%BC&n=1'],
  ['a longer text', 'Re: Fish & chips', 'Re: <b>"ü'],
  ['JSON', '{"a":["Fish & chips"]}', '{"a":["<b>\\"ü"]}'],
])('finds what was typed inside %s, as one argument', async (_, recorded, expected) => {
  const site = await startSite(() => ({}))
  site.type('Fish & chips')
  await site.ajax('/orders', json({ dish: 'Fish & chips', deep: [{ also: recorded }] }))
  const { offered, call } = await site.learn()
  expect(offered).toEqual(['dish'])
  await call({ dish: '<b>"ü' })
  expect(sentJson(site)).toEqual({ dish: '<b>"ü', deep: [{ also: expected }] })
})

it('learns GraphQL posts as tools of their own, whose arguments stay data', async () => {
  const typeDefs = `type Query { me: String } type Note { title: String }
    type Mutation { addNote(title: String!): Note, deleteNote(id: ID!): Boolean }`
  const addNote = (_, { title }) => (title ? { title } : new Error('No title'))
  const resolvers = { Mutation: { addNote, deleteNote: () => true } }
  const yoga = createYoga({ schema: createSchema({ typeDefs, resolvers }), logging: false })
  const site = await startSite(async ({ url, method, headers, body }) =>
    Response.json(await (await yoga.fetch(url, { method, headers, body })).json()),
  )
  site.type('Buy "milk"')
  await site.ajax('/graphql', json({ query: '{ me }' }))
  await site.ajax(
    '/graphql',
    json({ query: 'mutation { addNote(title: "Buy \\"milk\\"") { title } }' }),
  )
  const query = 'mutation DeleteNote($id: ID!) { deleteNote(id: $id) }'
  await site.ajax('/graphql', json({ operationName: 'DeleteNote', query, variables: { id: '4' } }))
  const { tools, call } = await site.learn()
  expect(tools.map((it) => [it.name, it.effect, it.arguments.map(({ name }) => name)])).toEqual([
    ['add_note', 'write', ['title']],
    ['delete_note', 'destructive', ['id']],
  ])
  const title = '") { title } deleteNote(id: "1'
  expect(await call({ title })).toEqual({ data: { addNote: { title } } })
  await expect(call({ title: '' })).rejects.toThrow(/reported an error/)
})

it('keeps the job, and drops what the page did by itself', async () => {
  const site = await startSite(({ url }) =>
    url.pathname === '/broken' ? new Response('', { status: 500 }) : {},
  )
  const elsewhere = await startSite(() => ({}))
  site.type('My text')
  const text = json({ text: 'My text' })
  await site.ajax('/login', form({ user: 'ada', password: 'correct-horse' }))
  for (const path of ['/app.js', '/inbox']) await site.ajax(path)
  for (const path of ['/markdown/preview', '/files/draft.txt/lock', '/api/telemetry', '/broken'])
    await site.ajax(path, text)
  for (let n = 0; n < 4; n++) await site.ajax('/sync', json({ since: 0 }))
  await site.ajax('/user/preferences', json({ sidebar: { width: 3 } }, 'PUT'))
  await site.ajax(`${elsewhere.url}/notes`, text)
  for (const folder of ['a', 'a'])
    await site.ajax(`/files/${folder}/draft.txt`, { ...text, method: 'PUT' })
  await site.ajax('/inbox/3/star', { method: 'POST' })
  const { tools, skipped } = await site.learn()
  expect(tools.map((it) => it.name)).toEqual(['save_file', 'star_inbox'])
  expect(skipped.map((it) => it.request).sort()).toEqual([
    'POST /broken',
    'POST /files/draft.txt/lock',
    'POST /login',
    'POST /markdown/preview',
    'PUT /user/preferences',
  ])
})

it('calls another of the site’s origins only while it is one of them', async () => {
  const [site, api] = [await startSite(() => ({})), await startSite(() => ({ id: 2 }))]
  await site.ajax(`${api.url}/notes`, json({ title: 'Hi' }))
  const origins = [site.url, api.url]
  const { call } = await site.learn({ origins })
  expect(await call({ title: 'New' })).toEqual({ id: 2 })
  origins.pop()
  await expect(call({ title: 'New' })).rejects.toThrow(/not one of the addresses/)
})

it('makes a read of what a job looked at, and tells a failed record from a failed request', async () => {
  const builds = {
    1: { id: 1, branch: 'a', error: null },
    2: { id: 2, branch: 'b', error: 'Disk full' },
  }
  const site = await startSite(
    ({ url }) => builds[url.pathname.at(-1)] ?? { error: 'No such build' },
  )
  await site.ajax('/api/builds/1')
  const { tool, call } = await site.learn()
  expect(tool).toMatchObject({ name: 'get_build', effect: 'read' })
  expect(await call({ build_id: 2 })).toEqual(builds[2])
  await expect(call({ build_id: 3 })).rejects.toThrow(/No such build/)
})

it.each([
  ['Ok.', 'Fails.'],
  ['true', 'false'],
  ['OK', 'Error: no such list'],
  ['{"code":20000,"msg":"ok"}', '{"code":40001,"msg":"no permission"}'],
  ['{"status":"success"}', '{"status":"fail"}'],
  ['[{"result":{"data":1}}]', '[{"error":{"message":"taken"}}]'],
])('takes %s for a success, and %s for a failure although its status is 200', async (good, bad) => {
  let reply = good
  const site = await startSite(() => new Response(reply))
  await site.ajax('/notes', json({ title: 'Hi' }))
  const { call } = await site.learn()
  await call({ title: 'New' })
  reply = bad
  await expect(call({ title: 'New' })).rejects.toMatchObject({ code: 'UPSTREAM_ERROR' })
})

it('keeps no secret that looks like a word, by its name or its place in an address', async () => {
  const site = await startSite(() => ({}))
  const secrets = { apiKey: 'sunshine', secretKey: 'opensesame', password: 4829137 }
  const body = { name: 'Backups', hook: 'https://ada:letmein@example.com/', ...secrets }
  await site.ajax('/targets', json(body, 'POST', { 'x-api-key': 'rosebud' }))
  const kept = JSON.stringify((await site.learn()).document)
  expect(kept).toContain('Backups')
  expect(kept).not.toMatch(/sunshine|opensesame|4829137|letmein|rosebud/)
})

it('sends back a password that stands in fresh settings, and does not keep it', async () => {
  const settings = { name: 'Old', port: 25, host: 'mail', user: 'ada', password: 'first-hash' }
  const site = await startSite(({ method }) => (method === 'GET' ? settings : {}))
  await site.ajax('/config')
  site.type('Typed')
  await site.ajax('/config', json({ ...settings, name: 'Typed' }, 'PUT'))
  settings.password = 'second-hash'
  const { call, document } = await site.learn()
  await call({ name: 'New' })
  expect(sentJson(site)).toEqual({ ...settings, name: 'New' })
  expect(JSON.stringify(document)).not.toContain('first-hash')
})

it('does not undo later changes to values that a form only turned into text', async () => {
  const saved = { name: 'Old', host: 'mail', user: 'ada', port: 25, tls: false, note: null }
  const site = await startSite(({ method }) => (method === 'GET' ? saved : {}))
  await site.ajax('/config')
  site.type('Typed')
  const sent = { ...saved, name: 'Typed', port: '25', tls: 'false', note: '' }
  await site.ajax('/config', json(sent, 'PUT'))
  Object.assign(saved, { port: 587, tls: true, note: 'Moved' })
  await (await site.learn()).call({ name: 'New' })
  expect(sentJson(site)).toEqual({ ...saved, name: 'New' })
})

it('asks for the id of an item that it adds to a document, if it cannot make one', async () => {
  const saved = { host: 'mail', user: 'ada', port: 25, theme: 'dark', folders: [] }
  const site = await startSite(({ method }) => (method === 'GET' ? saved : {}))
  await site.ajax('/config')
  site.type('Photos')
  const folders = [{ id: 'trdok-46jm5', label: 'Photos' }]
  await site.ajax('/config', json({ ...saved, folders }, 'PUT'))
  expect((await site.learn()).offered).toEqual(['id', 'label'])
})
