import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize } from '@workbench/fixtures/oidc'
import { signIn } from '@workbench/fixtures/session'
import { OWNER } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { createApp } from '../src/app.ts'
import { parseSettings } from '../src/config/settings.ts'
import { openData } from '../src/data.ts'
import { createLogger } from '../src/logger.ts'
import { createServices } from '../src/services.ts'
import { authorizeUrl, CALLBACK, postForm, register, signInByHand } from './agent-steps.ts'
import { notesApi } from './apis-world.ts'
import { harOf } from './board-site.ts'
import { startOpenSite } from './cookie-world.ts'
import { DESK_KEY, deskPlugin, openPlugin } from './desk.ts'
import { directoryOf, serverEntry } from './directory-world.ts'
import { consent, land, startNotes } from './oauth-notes.ts'
import { startWorld } from './remote-world.ts'

/** The routes that take a write and rightly record no change, by their reason. */
const NOT_CHANGES = {
  'It is recorded as a call': [
    'POST /api/integrations/:name/try',
    'POST /api/sites/:name/drafts/:index/try',
    'POST /rest/:integration',
  ],
  'It changes drafts, which no agent can use until one is saved': [
    'POST /api/sites/:name/recording',
    'POST /api/sites/:name/recording/stop',
    'DELETE /api/sites/:name/recording',
    'POST /api/sites/:name/recording/har',
    'PATCH /api/sites/:name/drafts/:index',
    'DELETE /api/sites/:name/drafts',
  ],
  'It starts or ends a visit': ['POST /api/session', 'DELETE /api/session', 'POST /j/*'],
  'It is a step of a sign-in, and another step is recorded': [
    'POST /api/auth/plugin/:name/start',
    'POST /api/auth/cookie/:name/start',
    'POST /api/auth/cookie/:name/cancel',
    'POST /api/sites/:name/login',
    'DELETE /api/sites/:name/login',
    'POST /api/servers/:name/sign-in',
    'PUT /api/connect/:id/account',
    'POST /oauth/register',
    'POST /oauth/token',
  ],
  'It records several changes, which login-browser.test.ts checks': [
    'POST /api/sites/:name/login/finish',
    'POST /api/sites/:name/login/keep',
    'PUT /api/sites/:name/recipe',
  ],
  'It changes nothing that lasts': [
    'POST /api/apis/preview',
    'POST /api/integrations/:name/check',
    'POST /api/integrations/inspect',
    'POST /api/servers/:name/check',
    'POST /api/local-servers/:name/stop',
    'POST /api/browser/control',
    'POST /api/browser/views/:viewId/ticket',
  ],
}

let world, workbench, owner, site, vendor
let count = 0
const must = (...request) => owner.mustRequest(...request)
const fresh = () => `name${++count}`

async function newServer(url = vendor.url) {
  const name = fresh()
  await must('POST', '/api/servers', { name, url })
  return { name }
}
async function changedServer() {
  const { url, controls } = await world.openServer()
  const { name } = await newServer(url)
  const askForUnknownTool = () =>
    must('POST', `/api/integrations/${name}/try`, { tool: `${name}__x` })
  await askForUnknownTool()
  controls.tools[0].description = 'Changed.'
  await askForUnknownTool()
  const { changes } = await must('GET', `/api/servers/${name}/changes`)
  return { name, body: { ids: changes.map(({ id }) => id) } }
}
async function newKey(policy) {
  const { key, secret } = await must('POST', '/api/keys', { policy })
  return { id: key.id, secret }
}
async function newGrant() {
  const { client_id } = (await register(workbench, { client_name: fresh() })).body
  const token = (await signInByHand(workbench, owner, { client_id })).body.refresh_token
  return { client_id, token, id: (await must('GET', '/api/agents')).agents.at(-1).id }
}
const newPerson = async () =>
  (await must('POST', '/api/admin/users', { email: `${fresh()}@example.com` })).user
async function newJot() {
  const args = { name: fresh(), files: [{ path: 'index.html', content: 'Hello' }] }
  await must('POST', '/api/integrations/jots/try', { tool: 'deploy_jot', args })
  return args
}
async function connectDesk() {
  await must('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })
  return { name: 'desk' }
}
async function connectSite() {
  await must('POST', '/api/integrations/site/session/import', site.openSession())
  return { name: 'site' }
}
async function upload(method) {
  const args = { name: fresh() }
  const { outcome } = await must('POST', '/api/integrations/jots/try', { tool: 'deploy_jot', args })
  writeFileSync(join(workbench.dataDir, 'index.html'), 'Hello')
  const body = execFileSync('tar', ['-czf', '-', '-C', workbench.dataDir, 'index.html'])
  return () => fetch(outcome.result.uploadUrl, { method, body })
}
const portalUpload = () => must('POST', '/api/files?name=a.json', {})
async function uploadFile(method) {
  const body = { tool: 'workbench_get_upload_link', args: { name: 'a.txt' } }
  const { outcome } = await must('POST', '/api/integrations/workbench/try', body)
  return () => fetch(outcome.result.uploadUrl, { method, body: 'Hello' })
}
async function siteWithDraft() {
  const [name, url] = [fresh(), new URL(vendor.url).origin]
  await must('POST', '/api/integrations', { kind: 'site', name, settings: { url } })
  const { tools } = await must('POST', `/api/sites/${name}/recording/har`, harOf(url))
  return { name, index: 0, tool: tools[0].name }
}
async function siteWithTool() {
  const drafted = await siteWithDraft()
  await must('POST', `/api/sites/${drafted.name}/drafts/0/save`)
  return drafted
}
const APP = { clientId: 'id', clientSecret: 'secret' }

/**
 * For each route: the action that it records, and a set-up. That gives the route's parameters and
 * `body`, or else a function that sends the request.
 */
const CHANGES = {
  'POST /api/auth/apikey/:name': [
    'connection.saved',
    () => ({ name: 'desk', body: { values: { key: DESK_KEY } } }),
  ],
  'PUT /api/connections/:name/default': ['connection.default', connectDesk],
  'DELETE /api/connections/:name': ['connection.removed', connectDesk],
  'GET /api/auth/plugin/:name/callback': [
    'connection.saved',
    async () => {
      const callback = await consent(owner, {})
      return () => land(callback, owner)
    },
  ],
  'PUT /api/admin/oauth-apps/:name': ['oauth-app.saved', () => ({ name: 'unset', body: APP })],
  'DELETE /api/admin/oauth-apps/:name': [
    'oauth-app.removed',
    async () => {
      await must('PUT', '/api/admin/oauth-apps/unset', APP)
      return { name: 'unset' }
    },
  ],

  'POST /api/auth/cookie/:name/capture': [
    'connection.saved',
    async () => {
      await must('POST', '/api/auth/cookie/site/start')
      return { name: 'site' }
    },
  ],
  'POST /api/integrations/:name/session/import': [
    'cookies.imported',
    () => ({ name: 'site', body: site.openSession() }),
  ],
  'GET /api/integrations/:name/session/export': ['cookies.exported', connectSite],
  'PUT /api/integrations/:name/session/shared': [
    'cookies.shared',
    async () => ({ ...(await connectSite()), body: { shared: true } }),
  ],
  'PUT /api/integrations/:name/reconnect/bindings': [
    'bindings.changed',
    () => ({ name: 'site', body: { bindings: {} } }),
  ],
  'POST /api/integrations/:name/reconnect/test': ['connection.renewed', connectSite],
  'POST /api/browser/reset': ['browser.reset'],
  'PUT /api/vault/:entry': ['vault.saved', () => ({ entry: 'wiki', body: { value: 'x' } })],
  'DELETE /api/vault/:entry': [
    'vault.removed',
    async () => {
      await must('PUT', '/api/vault/old', { value: 'x' })
      return { entry: 'old' }
    },
  ],

  'POST /api/keys': ['key.created', () => ({ body: {} })],
  'PATCH /api/keys/:id': [
    'key.changed',
    async () => ({ ...(await newKey()), body: { name: 'new' } }),
  ],
  'DELETE /api/keys/:id': ['key.revoked', newKey],
  'POST /api/agents/requests/:id': [
    'grant.given',
    async () => {
      const { client_id } = (await register(workbench, { redirect_uris: [CALLBACK] })).body
      const asked = await fetch(authorizeUrl(workbench, { client_id }), { redirect: 'manual' })
      return { id: asked.headers.get('location').split('/').at(-1), body: { approve: true } }
    },
  ],
  'PATCH /api/agents/:id': [
    'grant.changed',
    async () => ({ ...(await newGrant()), body: { name: 'new' } }),
  ],
  'DELETE /api/agents/:id': ['grant.revoked', newGrant],
  'POST /oauth/revoke': [
    'grant.revoked',
    async () => {
      const { client_id, token } = await newGrant()
      return () => postForm(workbench, '/oauth/revoke', { client_id, token })
    },
  ],
  'POST /api/admin/blocked-domains': ['domains.blocked', () => ({ body: { domains: ['a.test'] } })],
  'DELETE /api/admin/blocked-domains/:domain': [
    'domains.unblocked',
    async () => {
      await must('POST', '/api/admin/blocked-domains', { domains: ['b.test'] })
      return { domain: 'b.test' }
    },
  ],
  'PUT /api/admin/ceiling': ['ceiling.changed', () => ({ body: {} })],
  'POST /api/scripts/:id/stop': [
    'script.stopped',
    async () => {
      const { secret } = await newKey({ effects: { read: 'ask' } })
      const agent = await connectAgent(`${workbench.url}/mcp`, secret)
      return { id: (await agent.call('run_code', { code: 'await tools.open_echo({})' })).runId }
    },
  ],
  'POST /api/approvals/:id': [
    'approval.refused',
    async () => {
      const { secret: key } = await newKey({ effects: { read: 'ask' } })
      const body = { tool: 'open_echo', args: { text: 'hello' } }
      const asked = await workbench.request('POST', '/rest/open', { key, body })
      return { id: asked.body.approvalId, body: { approve: false } }
    },
  ],

  'POST /api/integrations': [
    'server.added',
    () => ({ body: { kind: 'mcp', name: fresh(), settings: { url: vendor.url } } }),
  ],
  'PATCH /api/integrations/:name': [
    'server.changed',
    async () => ({ ...(await newServer()), body: { settings: { headers: ['A: b'] } } }),
  ],
  'PATCH /api/apis/:name/operations': [
    'server.changed',
    async () => {
      const name = fresh()
      const { file } = await must('POST', '/api/files?name=notes.json', notesApi(vendor.url))
      await must('POST', '/api/integrations', { kind: 'api', name, settings: { file } })
      return { name, body: { changes: { listNotes: { enabled: false } } } }
    },
  ],
  'POST /api/sites/:name/drafts/:index/save': ['server.changed', siteWithDraft],
  'PATCH /api/sites/:name/tools/:tool': [
    'server.changed',
    async () => ({ ...(await siteWithTool()), body: { description: 'New.' } }),
  ],
  'DELETE /api/sites/:name/tools/:tool': ['server.changed', siteWithTool],
  'POST /api/integrations/:name/share': [
    'server.changed',
    async () => {
      const [name, settings] = [fresh(), { command: 'node', unconfined: true }]
      await must('POST', '/api/integrations', { kind: 'command', name, settings })
      return { name }
    },
  ],
  'DELETE /api/integrations/:name': ['server.removed', newServer],
  'POST /api/directory/:name': ['server.added', () => ({ name: 'listed', body: {} })],
  'POST /api/servers': ['server.added', () => ({ body: { name: fresh(), url: vendor.url } })],
  'POST /api/servers/import': [
    'server.added',
    () => ({
      body: { text: JSON.stringify({ mcpServers: { [fresh()]: { url: `${vendor.url}?new` } } }) },
    }),
  ],
  'PATCH /api/servers/:name': [
    'server.changed',
    async () => ({ ...(await newServer()), body: { headers: ['A: b'] } }),
  ],
  'DELETE /api/servers/:name': ['server.removed', newServer],
  'PUT /api/servers/:name/key': [
    'server.changed',
    async () => {
      const server = await newServer((await world.openServer()).url)
      await must('PATCH', `/api/servers/${server.name}`, { headers: ['X-Key: old'] })
      return { ...server, body: { headers: { 'x-key': 'new' } } }
    },
  ],
  'PUT /api/servers/:name/effects': [
    'server.changed',
    async () => ({ ...(await newServer()), body: { tool: 'whoami', effect: 'write' } }),
  ],
  'POST /api/servers/:name/changes/accept': ['server.tools-accepted', changedServer],
  'POST /api/servers/:name/changes/share': ['server.tools-shared', changedServer],
  'GET /api/auth/mcp/callback': [
    'server.signed-in',
    async () => {
      const { body } = await world.owner.start((await newServer()).name)
      const callback = await authorize(body.url)
      return () => world.owner.comeBack(callback)
    },
  ],
  'DELETE /api/servers/:name/sign-in': [
    'server.signed-out',
    async () => {
      const server = await newServer()
      await world.owner.signIn(server.name)
      return server
    },
  ],
  'POST /api/admin/plugins/reload': ['plugins.reloaded'],

  'POST /api/admin/users': ['person.added', () => ({ body: { email: 'ada@example.com' } })],
  'PATCH /api/admin/users/:id': [
    'person.changed',
    async () => ({ ...(await newPerson()), body: { admin: true } }),
  ],
  'POST /api/admin/users/:id/link': ['person.link', newPerson],
  'DELETE /api/admin/users/:id': ['person.removed', newPerson],

  'POST /api/files': ['file.uploaded', () => portalUpload],
  'DELETE /api/files/:id': ['file.removed', async () => ({ id: (await portalUpload()).file })],
  'PUT /f/upload/:token': ['file.uploaded', () => uploadFile('PUT')],
  'POST /f/upload/:token': ['file.uploaded', () => uploadFile('POST')],

  'PUT /api/jots/:name/access': [
    'jot.shared',
    async () => ({ ...(await newJot()), body: { access: 'public' } }),
  ],
  'DELETE /api/jots/:name': ['jot.removed', newJot],
  'PUT /j/~upload/:token': ['jot.uploaded', () => upload('PUT')],
  'POST /j/~upload/:token': ['jot.uploaded', () => upload('POST')],
}

beforeAll(async () => {
  const { oidc, options } = await startNotes()
  site = await startOpenSite('127.0.0.1')
  const plugins = {
    ...options.plugins,
    ...deskPlugin(oidc.url),
    ...openPlugin,
    ...site.pluginFiles('site'),
  }
  const listed = await startMcpServer()
  const directory = directoryOf([serverEntry('Listed', listed.url)])
  world = await startWorld({ env: { ...options.env, ...directory.env }, plugins })
  await Promise.all([oidc, site, listed, directory].map(world.keep))
  workbench = world.workbench
  owner = await signIn(workbench)
  vendor = await world.protectedServer()
})
afterAll(() => world.close())

const changes = async () => (await must('GET', '/api/admin/activity?kind=change&limit=5')).entries

test.for(Object.entries(CHANGES))(
  '%s records its change',
  async ([route, [action, setUp]], { skip }) => {
    skip(route.endsWith('/capture') && !hasChromium())
    const [method, pattern] = route.split(' ')
    const given = (await setUp?.()) ?? {}
    const [{ id: latest } = { id: '' }] = await changes()
    const path = pattern.replace(/:(\w+)/g, (_, name) => given[name])
    await (typeof given === 'function' ? given() : must(method, path, given.body))
    const added = (await changes()).filter(({ id }) => id > latest)
    expect(added).toMatchObject([{ action, email: OWNER }])
  },
)

test('every route that takes a write is listed above, and no other', async () => {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'workbench-'))
  const settings = parseSettings({ DATA_DIR })
  const services = createServices({
    ...(await openData(settings)),
    settings,
    plugins: { shipped: { plugins: [], problems: [] }, custom: { plugins: [], problems: [] } },
    log: createLogger('silent'),
    port: 1,
    stopping: AbortSignal.abort(),
  })
  onTestFinished(async () => {
    await services.close()
    await services.store.close()
    rmSync(DATA_DIR, { recursive: true })
  })

  const routes = new Set(createApp(services).routes.map(({ method, path }) => `${method} ${path}`))
  const listed = [...Object.keys(CHANGES), ...Object.values(NOT_CHANGES).flat()]
  const writing = [...routes].filter((route) => /^(POST|PUT|PATCH|DELETE) /.test(route))
  expect(writing.filter((route) => !listed.includes(route))).toEqual([])
  expect(listed.filter((route) => !routes.has(route))).toEqual([])
})
