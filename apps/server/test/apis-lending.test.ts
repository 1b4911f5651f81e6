import { startService } from '@workbench/fixtures/http'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, describe, expect, test } from 'vitest'
import { agentOf, KEY, notesApi, operation } from './apis-world.ts'
import { COOKIES, startBoard } from './board-site.ts'
import { keyAuth } from './proxy-world.ts'

const SDL = `type Query { motto: String, cloneSecret: String, site: Site } type Site { name: String, liveUrl: String } type Mutation { rename(to: String!): String }`
const parameter = (name, more) => ({
  name,
  in: 'path',
  required: true,
  schema: { type: 'string' },
  ...more,
})
const PATHS = {
  '/hooks/pings': { get: operation('listPings', 'List the pings') },
  '/members': {
    get: operation('listMembers', 'List the members'),
    post: operation('greet', 'Greet someone'),
  },
  '/rpc/archive': { get: operation('archive', 'Archive everything') },
  '/project': { get: operation('getProject', 'Get the project') },
  '/moved': { get: operation('listOld', 'List what has moved') },
  '/renamed': { post: operation('postOld', 'Post to what has moved') },
  '/report': { get: operation('getReport', 'Get the report') },
  '/{anything}': { get: operation('get', 'Get anything', { parameters: [parameter('anything')] }) },
}

const service = await startService(({ method, url, headers }, response) => {
  if (url === '/docs/openapi.json') return notesApi(`${service.url}/v1`, PATHS)
  if (url === '/docs/foreign.json') return notesApi('https://api.elsewhere.test/v1')
  if (url === '/docs/beside.json') return notesApi(`${service.url}/other/v3`)
  if (url === '/docs/no-server.json') return notesApi('https://your-site.example.com/v1', PATHS)
  if (url === '/docs/schema.graphql') return response.end(SDL)
  if (headers['x-key'] !== KEY) return response.writeHead(401).end('{}')
  if (url.endsWith('/moved')) return response.writeHead(301, { location: 'hooks' }).end()
  if (url.endsWith('/renamed')) return response.writeHead(307, { location: 'members' }).end()
  if (url.endsWith('/report')) return response.writeHead(302, { location: 'rpc/archive' }).end()
  if (url.endsWith('/graphql'))
    return { data: { motto: 'Onward', site: { name: 'Home' }, rename: 'Done' } }
  return { method, url, runner_token: 'GR1348941abcdefgh' }
})

const board = await startBoard()
const BOARD_AUTH = {
  type: 'cookie',
  loginUrl: board.url,
  targetDomain: '127.0.0.1',
  session: { dead: { status: [401] } },
  csrf: [{ from: { cookie: 'guard' }, header: 'X-Guard' }],
}

const RULES = {
  deny: ['/hooks/**'],
  denyWrites: ['/members/**'],
  writes: ['/rpc/**', '/purge'],
  graphql: { path: '/graphql/**', deny: ['cloneSecret', 'liveUrl'] },
  secretFields: { '/project': ['runner_token'] },
}
const plugin = (name, proxy, auth = keyAuth()) => ({
  [`${name}/manifest.ts`]: `export default ${JSON.stringify({ name, version: '1', auth, proxy })}`,
  [`${name}/tools/index.ts`]: ['read', 'write']
    .map((effect) => {
      const tool = {
        name: `${name}_${effect}`,
        integration: name,
        description: effect,
        effect,
        inputSchema: { type: 'object' },
      }
      return `export const ${effect} = { ...${JSON.stringify(tool)}, handler: () => 'done' }`
    })
    .join('\n'),
})
const workbench = await startWorkbench({
  env: { EGRESS_ALLOW_HOSTS: `127.0.0.1:${service.port}` },
  plugins: {
    ...plugin('desk', { baseUrl: `${service.url}/v1`, ...RULES }),
    ...plugin('hosted', { baseUrl: '{host}/tenant/v1', ...RULES }),
    ...plugin('bare'),
    ...plugin('board', undefined, BOARD_AUTH),
  },
})
const admin = await signIn(workbench)
await workbench.mustRun('user', 'add', 'member@example.com')
const member = await signIn(workbench, 'member@example.com')
const agents = []
afterAll(() => Promise.all([...agents, workbench, service, board].map((it) => it.close())))

async function agentWith(policy, person = admin) {
  agents.push(await agentOf(workbench, person, policy))
  return agents.at(-1)
}
const add = (name, settings, person = admin) =>
  person.request('POST', '/api/integrations', {
    kind: 'api',
    name,
    shared: person === admin,
    settings: { url: `${service.url}/docs/openapi.json`, ...settings },
  })
const connect = (name, values, person = admin) =>
  person.mustRequest('POST', `/api/auth/apikey/${name}`, { values: { key: KEY, ...values } })
const change = (name, changes, person = admin) =>
  person.request('PATCH', `/api/apis/${name}/operations`, { changes })
const errorOf = async (agent, tool, args = {}) => (await agent.run(tool, args)).error
const sentDuring = async (work) => {
  const before = service.requests.length
  await work()
  return service.requests.slice(before).map(({ method, url }) => `${method} ${url}`)
}

const agent = await agentWith({})
await add('whole', { connection: 'desk' })
// The same description with a key of its own, to which none of the lender's rules apply.
await add('own', {})
await admin.mustRequest('POST', '/api/auth/apikey/own', { values: { apiKey: KEY } })

test("asks for the lender's sign-in, and then works with no second one", async () => {
  const refused = await agent.run('whole__listNotes', {})
  expect(refused).toMatchObject({
    error: 'NOT_CONNECTED',
    message: expect.stringMatching(/^desk /),
  })
  await connect('desk')
  const { connectionId } = refused
  expect(await agent.call('wait_for_connection', { connectionId })).toMatchObject({
    status: 'CONNECTED',
  })

  expect((await agent.run('whole__listNotes', {})).result).toMatchObject({ url: '/v1/notes' })
  const { integrations } = await agent.call('list_integrations')
  expect(integrations.find((it) => it.name === 'whole')).toMatchObject({
    connected: true,
    accounts: [{ account: 'default' }],
  })
  expect(await errorOf(await agentWith({}, member), 'whole__listNotes')).toBe('NOT_CONNECTED')
})

describe("the lender's rules for raw access", () => {
  test.each([
    ['listPings', {}],
    ['greet', {}],
    ['get', { anything: 'hooks' }],
    ['get', { anything: 'HOOKS.json' }],
    ['get', { anything: 'purge' }],
  ])('stop %s %j', async (name, args) => {
    await change('own', { [name]: { enabled: true } })
    expect(await errorOf(agent, `own__${name}`, args)).toBeUndefined()
    const refuse = async () =>
      expect(await errorOf(agent, `whole__${name}`, args)).toBe('NOT_ALLOWED')
    expect(await sentDuring(refuse)).toEqual([])
  })

  test.each([
    ['listOld', 'GET /v1/moved', 'GET /v1/hooks'],
    ['postOld', 'POST /v1/renamed', 'POST /v1/members'],
    ['getReport', 'GET /v1/report', 'GET /v1/rpc/archive'],
  ])('stop the redirect of %s before it is followed', async (name, first, second) => {
    expect(await sentDuring(() => agent.run(`own__${name}`, {}))).toEqual([first, second])
    const refuse = async () => expect(await errorOf(agent, `whole__${name}`)).toBe('NOT_ALLOWED')
    expect(await sentDuring(refuse)).toEqual([first])
  })

  test('stop dots that a server which decodes twice would resolve', async () => {
    const args = { anything: 'a%2F..%2Fhooks' }
    expect(await sentDuring(() => agent.run('own__get', args))).toHaveLength(1)
    expect(await sentDuring(() => agent.run('whole__get', args))).toEqual([])
  })

  test('mask the fields that they name', async () => {
    const tokenOf = async (name) => (await agent.run(`${name}__getProject`, {})).result.runner_token
    expect(await tokenOf('own')).toBe('GR1348941abcdefgh')
    expect(await tokenOf('whole')).toMatch(/^\[redacted\]/)
  })

  test('show in the list, and a closed operation cannot be switched on', async () => {
    const { operations } = await admin.mustRequest('GET', '/api/apis/whole/operations')
    const byName = Object.fromEntries(operations.map((it) => [it.name, it]))
    expect(byName).toMatchObject({
      listPings: { enabled: false, offBecause: 'closed' },
      greet: { enabled: false, offBecause: 'closed' },
      listMembers: { enabled: true },
      archive: { effect: 'write' },
    })
    expect((await change('whole', { listPings: { enabled: true } })).status).toBe(403)
  })

  test('let a GraphQL query read, and close the fields that they name', async () => {
    const url = `${service.url}/docs/schema.graphql`
    expect((await add('graph', { url, connection: 'desk' })).status).toBe(201)
    const reader = await agentWith({ effects: { write: 'deny' } })
    expect(await sentDuring(() => reader.run('graph__motto', {}))).toEqual(['POST /v1/graphql'])
    expect(await errorOf(reader, 'graph__rename', { to: 'x' })).toBe('NOT_ALLOWED')
    expect((await reader.run('graph__site', {})).result).toEqual({ name: 'Home' })
    expect((await change('graph', { cloneSecret: { enabled: true } })).status).toBe(403)
  })
})

describe("the lender's policy rules", () => {
  const outcomes = async (policy, name = 'whole', person = admin) => {
    const limited = await agentWith(policy, person)
    return [
      await errorOf(limited, `${name}__listNotes`),
      await errorOf(limited, `${name}__createNote`, { body: { text: 'Hi' } }),
    ]
  }

  test.each([
    [{ integrations: ['whole', 'own'] }, 'NOT_ALLOWED', 'NOT_ALLOWED'],
    [{ integrations: ['whole', 'own', 'desk'] }, undefined, undefined],
    [{ tools: { desk: { desk_write: 'deny' } } }, undefined, 'NOT_ALLOWED'],
    [{ tools: { desk: { desk_write: 'ask' } } }, undefined, 'APPROVAL_REQUIRED'],
    [{ tools: { desk: { desk_read: 'deny' } } }, 'NOT_ALLOWED', 'NOT_ALLOWED'],
    [
      { tools: { desk: { desk_write: 'deny' }, whole: { whole__createNote: 'allow' } } },
      undefined,
      undefined,
    ],
  ])('%j gives %s and %s', async (policy, ...expected) => {
    expect(await outcomes(policy)).toEqual(expected)
    expect(await outcomes(policy, 'own')).toEqual([undefined, undefined])
  })

  test('hold for REST and for scripts', async () => {
    const tool = 'whole__listNotes'
    async function attempt(rule) {
      const limited = await agentWith({ tools: { desk: { desk_read: rule } } })
      await workbench.request('POST', '/rest/whole', { key: limited.secret, body: { tool } })
      await limited.call('run_code', { code: `return await tools.${tool}({})` })
    }
    expect(await sentDuring(() => attempt('allow'))).toHaveLength(2)
    expect(await sentDuring(() => attempt('deny'))).toEqual([])
  })

  test('hide from search what they deny', async () => {
    const found = async (caller) =>
      (
        await caller.call('search_tools', { query: 'create a note', integration: 'whole' })
      ).tools.map((it) => it.name)
    expect(await found(agent)).toContain('whole__createNote')
    const limited = await agentWith({ tools: { desk: { desk_write: 'deny' } } })
    expect(await found(limited)).not.toContain('whole__createNote')
  })

  test('keep a file from an agent that they would not let fetch it', async () => {
    const { file } = (await agent.run('whole__listNotes', {}, { asFile: true })).result
    const reading = async (tools) =>
      errorOf(await agentWith({ tools: { desk: tools } }), 'workbench_read_file', { file })
    expect(await reading({ desk_write: 'deny' })).toBeUndefined()
    expect(await reading({ desk_read: 'deny' })).toBe('NOT_ALLOWED')
  })

  test("include no raw access to it, once a borrower's tool is limited", async () => {
    const session = async (rule) =>
      (await agentWith({ tools: { whole: { whole__listNotes: rule } } })).call('curl_session', {
        integrations: ['desk'],
      })
    expect(await session('allow')).toHaveProperty('token')
    expect(await session('ask')).toMatchObject({ error: 'NOT_ALLOWED' })
  })

  test("hold a member's own description to the ceiling on raw access", async () => {
    expect((await add('mine', { connection: 'desk' }, member)).status).toBe(201)
    await connect('desk', {}, member)
    expect(await outcomes({}, 'mine', member)).toEqual([undefined, undefined])
    expect((await change('mine', { createNote: { effect: 'read' } }, member)).status).toBe(403)

    const allowed = { mine: { mine__createNote: 'allow' } }
    for (const [ceiling, read] of [
      [{ rawAccess: 'read', tools: allowed }, undefined],
      [{ effects: { destructive: 'deny' }, tools: allowed }, undefined],
      [{ tools: { whole: { whole__deleteNote: 'deny' } } }, 'NOT_ALLOWED'],
    ]) {
      await admin.mustRequest('PUT', '/api/admin/ceiling', ceiling)
      expect(await outcomes({}, 'mine', member)).toEqual([read, 'NOT_ALLOWED'])
      expect(await outcomes({}, 'whole', member)).toEqual([undefined, undefined])
    }
    await admin.mustRequest('PUT', '/api/admin/ceiling', {})
  })
})

describe("the lender's hosts", () => {
  test('refuse an API that is elsewhere', async () => {
    for (const settings of [
      { url: `${service.url}/docs/foreign.json`, connection: 'desk' },
      { url: `${service.url}/docs/beside.json`, connection: 'desk' },
      { url: `${service.url}/docs/foreign.json`, connection: 'hosted' },
      { baseUrl: 'https://api.elsewhere.test', connection: 'desk' },
      { baseUrl: 'https://api.elsewhere.test', connection: 'bare' },
    ]) {
      expect((await add('foreign', settings)).body.message).toMatch(/goes only to .*127\.0\.0\.1/)
    }
  })

  test("put each path under that connection's base URL", async () => {
    await add('tenant', { url: `${service.url}/docs/no-server.json`, connection: 'hosted' })
    await connect('hosted', { host: service.url })
    expect((await agent.run('tenant__listNotes', {})).result.url).toBe('/tenant/v1/notes')
    expect(await errorOf(agent, 'tenant__listPings')).toBe('NOT_ALLOWED')
  })

  test("are an admin's to lend where no path is closed", async () => {
    expect((await add('unruled', { connection: 'bare' }, member)).status).toBe(403)
    expect((await add('unruled', { connection: 'bare' })).status).toBe(201)
    await connect('bare')
    expect(await errorOf(agent, 'unruled__listNotes')).toBeUndefined()
  })
})

test("a lent cookie sign-in brings its session and its CSRF token, and asks for the lender's login", async () => {
  expect((await add('cards', { connection: 'board', baseUrl: board.url })).status).toBe(201)
  const write = () => agent.run('cards__createNote', { body: { text: 'Lent' } })
  const connect = (text) =>
    admin.mustRequest('POST', '/api/integrations/board/session/import?force=true', { text })
  await connect(COOKIES.text)
  expect(await write()).toEqual({ result: { id: 1 } })

  await connect('sid=ended; guard=ended')
  expect(await write()).toMatchObject({
    error: 'NOT_CONNECTED',
    message: expect.stringContaining('session on board has ended'),
  })
  expect(board.cards).toEqual([{ url: '/v1/notes', text: 'Lent' }])
})

test('an admin who becomes a member loses what only an admin may borrow', async () => {
  await workbench.mustRun('user', 'add', 'former@example.com', '--admin')
  const former = await signIn(workbench, 'former@example.com')
  await add('kept', { connection: 'bare' }, former)
  await connect('bare', {}, former)
  const theirs = await agentWith({}, former)
  expect(await errorOf(theirs, 'kept__listNotes')).toBeUndefined()

  const { users } = await admin.mustRequest('GET', '/api/admin/users')
  const { id } = users.find((it) => it.email === 'former@example.com')
  await admin.mustRequest('PATCH', `/api/admin/users/${id}`, { admin: false })
  await expect.poll(() => errorOf(theirs, 'kept__listNotes')).toBe('NOT_ALLOWED')
})

test('an added API lends too, until it is removed or the borrower gets its own sign-in', async () => {
  await add('second', { connection: 'own' })
  expect(await errorOf(agent, 'second__listNotes')).toBeUndefined()
  for (const limit of [{ enabled: false }, { enabled: true, effect: 'write' }]) {
    await change('own', { listNotes: limit })
    expect(await errorOf(agent, 'second__listNotes')).toBe('NOT_ALLOWED')
  }
  await admin.mustRequest('DELETE', '/api/integrations/own')
  expect((await agent.run('second__listNotes', {})).message).toContain('lent its sign-in')

  await admin.mustRequest('PATCH', '/api/integrations/second', { settings: { connection: null } })
  await admin.mustRequest('POST', '/api/auth/apikey/second', { values: { apiKey: KEY } })
  expect(await errorOf(agent, 'second__listNotes')).toBeUndefined()
})
