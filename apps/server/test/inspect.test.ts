import { execFileSync } from 'node:child_process'
import { createServer } from 'node:https'
import { freePort, listen, startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { lenderPlugin, startTracker, TRACKER_KEY, trackerDescription } from './described-service.ts'
import { startWorld } from './remote-world.ts'

let world, owner, lent
beforeAll(async () => {
  lent = await startTracker(trackerDescription({ title: 'Helpdesk v3 REST API' }))
  world = await startWorld({ plugins: lenderPlugin(lent) })
  await world.keep(lent)
  owner = world.owner
})
afterAll(() => world.close())

const inspect = async (address, rest, person = owner) =>
  (await person.request('POST', '/api/integrations/inspect', { address, ...rest })).body

describe('working out what an address is', () => {
  test('an app gives its API however its address was pasted, and nothing is stored', async () => {
    const { url, port } = await world.keep(startTracker())
    const before = (await owner.request('GET', '/api/integrations')).body
    for (const address of [url, ` <${url}/>. `, `127.0.0.1:${port}`, `${url}/openapi.json#top`]) {
      expect((await inspect(address)).found, address).toMatchObject([
        { kind: 'api', name: 'tracker', lenders: [], api: { auth: 'bearer', origins: [url] } },
        ...(address.includes('openapi') ? [] : [{ kind: 'website', url: `${url}/` }]),
      ])
    }
    expect((await owner.request('GET', '/api/integrations')).body).toEqual(before)
  })

  test("a plugin's name is not suggested, and its sign-in is", async () => {
    expect((await inspect(lent.url)).found).toMatchObject([
      { name: 'helpdesk-api', lenders: ['helpdesk'] },
      { kind: 'website' },
    ])
  })

  test('only a sign-in that goes to its host is offered, and to a member only what they may borrow', async () => {
    const { url } = await world.keep(startTracker())
    const api = { kind: 'api', name: 'first', shared: true, settings: { url } }
    await owner.request('POST', '/api/integrations', api)
    const lenders = async (baseUrl, person = owner) =>
      (await person.request('GET', `/api/lenders?title=Tracker&baseUrl=${baseUrl}`)).body.lenders
    expect(await lenders(url)).toEqual(['first'])
    expect(await lenders(url, await world.newPerson())).toEqual([])
    expect(await lenders(lent.url)).toEqual(['helpdesk'])
    expect(await lenders('https://api.github.com')).toEqual(['github'])
  })

  test('a GraphQL API that only its address names gets no name, and is titled by the one it is given', async () => {
    const sdl = 'type Query { motto: String }'
    const { url } = await world.keep(startService((_, response) => response.end(sdl)))
    const settings = { url: `${url}/schema.graphql`, baseUrl: `${url}/graphql` }
    expect((await inspect(settings.url)).found).toMatchObject([{ kind: 'api', name: '' }])
    await owner.request('POST', '/api/integrations', { kind: 'api', name: 'desk', settings })
    expect((await owner.request('GET', '/api/integrations/desk')).body.displayName).toBe('desk')
  })

  test('an app that has an MCP server and a description gives both', async () => {
    const server = await world.openServer()
    server.controls.intercept = ({ url }) =>
      url === '/openapi.json' ? Response.json(trackerDescription()) : undefined
    expect((await inspect(server.origin)).found).toMatchObject([
      { kind: 'mcp', url: server.url, signIn: 'none' },
      { kind: 'api' },
    ])
  })

  test('a server behind OAuth is only that', async () => {
    const { url } = await world.protectedServer()
    expect((await inspect(url)).found).toMatchObject([{ kind: 'mcp', url, signIn: 'oauth' }])
  })

  test('a locked description asks for a key, and the key is not sent back', async () => {
    const { url, controls } = await world.keep(startTracker())
    controls.isLocked = true
    expect((await inspect(url)).found).toMatchObject([{ kind: 'locked' }, { kind: 'website' }])
    expect((await inspect(url, { key: 'wrong-key' })).found[0].message).toContain('refused the key')
    const opened = await inspect(url, { key: TRACKER_KEY })
    expect(opened.found).toMatchObject([{ kind: 'api' }, { kind: 'website' }])
    expect(JSON.stringify(opened)).not.toContain(TRACKER_KEY)
  })

  test('a site with no description is a website', async () => {
    const { url } = await world.keep(startTracker(null))
    const found = [{ kind: 'website', name: 'tracker', url: `${url}/` }]
    expect((await inspect(url)).found).toEqual(found)
    expect((await inspect(`${url}/?token=a1b2c3d4e5f6`)).found).toEqual(found)
  })

  test('a login page is a website however it is reached, and gets a free name', async () => {
    const sso = await world.keep(startService(() => ({})))
    const page = (status, title, headers) => (response) =>
      response
        .writeHead(status, { 'content-type': 'text/html', ...headers })
        .end(`<title>${title}</title>`)
    const redirect = (location) => (response) => response.writeHead(302, { location }).end()
    const routes = {
      '/moved': redirect('/login'),
      '/login': page(200, 'Sign in - Acme Shop'),
      '/401': page(401, 'start [Notes]'),
      '/403': page(403, 'GitHub: where it is'),
      '/sso': redirect(sso.url),
      '/loop': redirect('/loop'),
      '/basic': page(401, 'Who?', { 'www-authenticate': 'Basic realm="a"' }),
      '/missing': page(404, 'Not here'),
    }
    const { url } = await world.keep(
      startService(({ url }, response) => (routes[url] ?? routes['/missing'])(response)),
    )
    for (const [path, name] of [
      ['/moved', 'acme-shop'],
      ['/401', 'notes'],
      ['/403', 'github-site'],
      ['/sso', 'site'],
      ['/loop', 'site'],
    ]) {
      const { found } = await inspect(url + path)
      expect(found?.[0], path).toEqual({ kind: 'website', name, url: url + path })
    }
    // The site's redirect chose that private address.
    expect(sso.requests).toEqual([])
    expect((await inspect(`${url}/basic`)).found).toMatchObject([{ kind: 'locked' }])
    expect(await inspect(`${url}/missing`)).toMatchObject({ error: 'NOT_A_DESCRIPTION' })
  })

  test('a failure names its cause', async () => {
    const made =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=a'
    const pem = execFileSync('openssl', made.split(' '), { stdio: 'pipe' })
    const secure = await world.keep(listen(createServer({ key: pem, cert: pem })))
    const cut = JSON.stringify(trackerDescription()).slice(0, 200)
    const broken = await world.keep(startService((_, response) => response.end(cut)))

    for (const [address, error, words] of [
      [`https://127.0.0.1:${secure.port}`, 'UPSTREAM_UNREACHABLE', 'is not trusted'],
      [`http://127.0.0.1:${await freePort()}`, 'UPSTREAM_UNREACHABLE', 'ECONNREFUSED'],
      [`${broken.url}/openapi.json`, 'INVALID_DESCRIPTION', ''],
      [world.workbench.url, 'INVALID_SERVER', 'workbench itself'],
      ['ghp_aKeyInTheWrongField', 'INVALID_SERVER', 'in full'],
    ]) {
      const message = expect.stringContaining(words)
      expect(await inspect(address), address).toMatchObject({ error, message })
    }
  })

  test('a member reaches no private address, and an agent nothing', async () => {
    const { url, requests } = await world.keep(startTracker())
    const member = await world.newPerson()
    expect(await inspect(url, {}, member)).toMatchObject({ error: 'HOST_NOT_ALLOWED' })
    const asAgent = { key: await owner.key(), body: { address: url } }
    const refused = await world.workbench.request('POST', '/api/integrations/inspect', asAgent)
    expect(refused.status).toBe(403)
    expect(requests).toEqual([])
    expect(await inspect(url)).toHaveProperty('found')
  })
})

test('tools come whole with their integration, or by pages and one schema at a time', async () => {
  const get = async (path) => (await owner.request('GET', `/api/integrations/github${path}`)).body
  const { tools, ...integration } = await get('')
  expect(await get('?tools=false')).toEqual(integration)
  const { schema, ...third } = tools[2]
  expect(schema).toMatchObject({ type: 'object' })
  const count = tools.length
  expect(await get('/tools?offset=2&limit=1')).toEqual({ count, total: count, tools: [third] })
  expect((await get(`/tools?query=${third.name.toUpperCase()}`)).tools).toContainEqual(third)
  expect(await get('/tools?query=nosuchword')).toEqual({ count, total: 0, tools: [] })
  expect(await get(`/tool?tool=${third.name}`)).toEqual(tools[2])
  expect(await get('/tool?tool=slack_search')).toMatchObject({ error: 'TOOL_NOT_FOUND' })
})
