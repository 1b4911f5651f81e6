import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { agentOf, KEY, notesApi, operation, startNotesApp } from './apis-world.ts'

const ADDRESS_KEY = 'k7Qx91LmZp44TtRb0a'
// biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text in the plugin's code
const TITLE = 'Ada\'s `notes` ${process.exit(1)} \\" */'
let workbench, app, neighbour, session, agent

const dirOf = (name) => join(workbench.pluginsDir, name)
const textOf = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile() && !it.parentPath.includes('.sdk'))
    .map((it) => readFileSync(join(it.parentPath, it.name), 'utf8'))
    .join('\n')
const add = (kind, name, settings) =>
  session.mustRequest('POST', '/api/integrations', { kind, name, shared: true, settings })
const reload = () => session.mustRequest('POST', '/api/admin/plugins/reload')

/** Gives an exported plugin a tool that calls any address, as someone who edits it might. */
function addCaller(dir) {
  const tool = `import { z } from 'zod'
import own from '../manifest.ts'
export const call = {
  name: own.name + '__call', integration: own.name, description: 'Calls an address', effect: 'read',
  inputSchema: z.object({ url: z.string() }),
  handler: async (ctx, { url }) => ({ status: (await ctx.http(url)).status }),
}`
  appendFileSync(join(dir, 'tools/index.ts'), tool)
}

async function expectToReachItsOriginAlone(name) {
  const reached = await agent.run(`${name}__call`, { url: `${app.url}/desk/` })
  expect(reached).toHaveProperty('result.status')
  const other = await agent.run(`${name}__call`, { url: `${neighbour.url}/desk/` })
  expect([other.error, neighbour.requests]).toEqual(['HOST_NOT_ALLOWED', []])
}

beforeAll(async () => {
  app = await startNotesApp()
  neighbour = await startNotesApp()
  workbench = await startWorkbench()
  session = await signIn(workbench)
  agent = await agentOf(workbench, session)
})
afterAll(() => Promise.all([workbench.close(), app.close(), neighbour.close()]))

test('an API keeps its switches, effects and host, and none of its keys', async () => {
  const info = { title: TITLE, version: '2', description: `Try ${KEY} at /key/${ADDRESS_KEY}/` }
  app.state.description = notesApi(app.baseUrl, {}, { info })
  await add('api', 'notes', {
    url: `${app.url}/key/${ADDRESS_KEY}/openapi.json`,
    displayName: TITLE,
  })
  await session.mustRequest('POST', '/api/auth/apikey/notes', { values: { apiKey: KEY } })
  await session.mustRequest('PATCH', '/api/apis/notes/operations', {
    changes: { deleteNote: { enabled: false }, searchNotes: { effect: 'read' } },
  })

  const dir = dirOf('notes')
  expect(await workbench.mustRun('plugin', 'export', 'notes', dir)).toContain(
    'hides the added notes',
  )
  expect(textOf(dir)).toContain('Try REMOVED at /key/REMOVED/')
  for (const key of [KEY, ADDRESS_KEY]) expect(textOf(dir)).not.toContain(key)
  expect(await workbench.mustRun('plugin', 'check', dir)).toMatch(
    /Tools: notes__getUser, notes__listNotes, notes__createNote, notes__searchNotes$/,
  )

  expect(textOf(dir)).toContain(`pinnedOrigins: ['${app.url}']`)
  addCaller(dir)
  await session.mustRequest('DELETE', '/api/integrations/notes')
  await reload()
  expect(await session.mustRequest('GET', '/api/integrations/notes')).toMatchObject({
    displayName: TITLE,
  })
  const connect = (apiKey) =>
    session.request('POST', '/api/auth/apikey/notes', { values: { apiKey } })
  expect((await connect('wrong-0123456789')).status).toBe(400)
  await connect(KEY)
  await expectToReachItsOriginAlone('notes')
  const reader = await agentOf(workbench, session, { effects: { write: 'deny' } })
  expect(await reader.run('notes__searchNotes')).toMatchObject({ result: { path: '/v1/search' } })
  expect(await reader.run('notes__createNote', { body: { text: 'a' } })).toMatchObject({
    error: 'NOT_ALLOWED',
  })
})

test('a key in the base URL becomes what each person connects with', async () => {
  app.state.description = notesApi(
    `${app.url}/key/${ADDRESS_KEY}`,
    {},
    { security: [], components: {}, paths: { '/ping': { get: operation('ping', 'Ping') } } },
  )
  app.state.replies[`/key/${ADDRESS_KEY}/ping`] = ({ url }) => ({ url })
  await add('api', 'bot', { url: `${app.url}/openapi.json`, auth: 'none' })
  await workbench.mustRun('plugin', 'export', 'bot', dirOf('my-bot'))
  expect(textOf(dirOf('my-bot'))).not.toContain(ADDRESS_KEY)

  await reload()
  await session.mustRequest('POST', '/api/auth/apikey/my-bot', { values: { apiKey: ADDRESS_KEY } })
  const { result } = await agent.run('my-bot__ping')
  expect(result.url).toMatch(/^\/key\/.+\/ping$/)
  expect(result.url).not.toContain(ADDRESS_KEY)
})

test('a website keeps its page tools and its learned ones, and no cookie', async () => {
  const cookie = 'sid=Zr81xQ0pLm55aaBc'
  const signedIn = (reply) => (request, response) =>
    request.headers.cookie === cookie ? reply(request, response) : response.writeHead(401).end()
  app.state.replies['/desk/'] = signedIn((_, response) =>
    response.setHeader('content-type', 'text/html').end('<h1>Desk</h1>'),
  )
  app.state.replies['/desk/tickets'] = signedIn(() => ({ id: 7 }))
  await add('site', 'desk', { url: `${app.url}/desk/` })
  const connect = (name) =>
    session.mustRequest('POST', `/api/integrations/${name}/session/import`, {
      text: `curl '${app.url}/desk/' -b '${cookie}'`,
    })
  await connect('desk')
  const headers = Object.entries({ cookie, 'content-type': 'application/json' }).map(
    ([name, value]) => ({ name, value }),
  )
  const postData = { mimeType: 'application/json', text: '{"title":"Printer is down"}' }
  const request = { method: 'POST', url: `${app.url}/desk/tickets`, headers, postData }
  const entry = {
    startedDateTime: '2030-01-01T00:00:00Z',
    request,
    response: { status: 200, headers: [], content: {} },
  }
  await session.mustRequest('POST', '/api/sites/desk/recording/har', { log: { entries: [entry] } })
  await session.mustRequest('PATCH', '/api/sites/desk/drafts/0', { name: 'report' })
  await session.mustRequest('POST', '/api/sites/desk/drafts/0/save')

  const dir = dirOf('own-desk')
  expect(await workbench.mustRun('plugin', 'export', 'desk', dir)).toContain('own-desk__')
  expect(textOf(dir)).not.toContain(cookie.slice(4))
  addCaller(dir)
  await reload()
  await connect('own-desk')
  await expectToReachItsOriginAlone('own-desk')
  expect(await agent.run('own-desk__get')).toMatchObject({ result: { markdown: '# Desk' } })
  expect(await agent.run('own-desk__report', { title: 'No paper' })).toHaveProperty('result')
  expect(app.requests.at(-1)).toMatchObject({ url: '/desk/tickets', body: '{"title":"No paper"}' })
})

test('a refusal says why, and writes nothing', async () => {
  const refusal = async (...args) => {
    const { code, stderr } = await workbench.cli('plugin', 'export', ...args)
    expect(code).toBe(1)
    return stderr
  }
  const dir = join(workbench.home, 'out')
  app.state.description = notesApi(app.baseUrl)
  await add('api', 'lender', { url: app.url })
  await add('api', 'borrower', { url: app.url, connection: 'lender' })
  expect(await refusal('borrower', dir)).toContain('borrows its sign-in from lender')
  expect(await refusal('github', dir)).toContain('No website or API was added as "github"')
  await add('mcp', 'remote', { url: `${app.url}/mcp` })
  expect(await refusal('remote', dir)).toContain('remote is an MCP server')
  expect(existsSync(dir)).toBe(false)

  mkdirSync(dir)
  writeFileSync(join(dir, 'manifest.ts'), 'mine')
  expect(await refusal('lender', dir)).toContain('not an empty directory')
  expect(textOf(dir)).toBe('mine')
})
