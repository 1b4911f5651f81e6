import { createRequire } from 'node:module'
import { join } from 'node:path'
import { signIn } from '@workbench/fixtures/session'
import { OWNER } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { authorizeUrl, CALLBACK, postForm, register, signInByHand } from './agent-steps.ts'
import { DESK_KEY, deskPlugin, openPlugin } from './desk.ts'
import { consent, land, startNotes } from './oauth-notes.ts'
import { startWorld } from './remote-world.ts'

const Database = createRequire(new URL('../../../packages/store/', import.meta.url))('libsql')
const SECRET = 'never-in-the-record'
let world
let workbench
let owner
let request
let seen = ''

beforeAll(async () => {
  const { oidc, options } = await startNotes()
  const plugins = { ...options.plugins, ...deskPlugin(oidc.url), ...openPlugin }
  world = await startWorld({ env: { ...options.env, ACTIVITY_LOG: 'on' }, plugins })
  await world.keep(oidc)
  workbench = world.workbench
  owner = await signIn(workbench)
  request = owner.request
  await newChanges()
})
afterAll(() => world.close())

/** The changes since it was last asked, oldest first. */
async function newChanges() {
  const { body, text } = await request('GET', '/api/admin/activity?kind=change')
  expect(text + workbench.output()).not.toMatch(new RegExp(`${SECRET}|wbk_|desk-live`))
  const entries = body.entries.filter(({ id }) => id > seen).reverse()
  seen = entries.at(-1)?.id ?? seen
  return entries
}
const newLines = async () =>
  (await newChanges()).map(({ action, integration, account, subject }) =>
    [action, integration, account, subject].filter(Boolean).join(' | '),
  )

test('credentials, by a person and by an agent, and nothing that was refused', async () => {
  const { secret: key } = (await request('POST', '/api/keys', { name: 'laptop' })).body
  await request('POST', '/api/auth/apikey/desk?account=work', { values: { key: DESK_KEY } })
  await request('POST', '/api/auth/apikey/desk', { values: { wrong: SECRET } })
  await request('PUT', '/api/vault/wiki', { value: SECRET })
  await workbench.request('DELETE', '/api/vault/wiki', { key })
  await workbench.request('DELETE', '/api/vault/wiki', { headers: { cookie: owner.cookie } })
  await request('DELETE', '/api/vault/wiki')
  await workbench.request('DELETE', '/api/connections/desk?account=work', { key })
  expect(await newChanges()).toMatchObject([
    { action: 'key.created', subject: 'laptop (no limits)', description: 'Created a key' },
    { action: 'connection.saved', integration: 'desk', account: 'work', door: 'portal' },
    { action: 'vault.saved', subject: 'wiki', email: OWNER },
    { action: 'vault.removed', subject: 'wiki' },
    { action: 'connection.removed', account: 'work', door: 'api', agentName: 'laptop' },
  ])
})

test('keys, approvals and the ceiling', async () => {
  const { key, secret } = (await request('POST', '/api/keys', { name: 'old' })).body
  const policy = { effects: { read: 'ask' } }
  await request('PATCH', `/api/keys/${key.id}`, { name: 'new', policy })
  const body = { tool: 'open_echo', args: { text: SECRET } }
  const { approvalId } = (await workbench.request('POST', '/rest/open', { key: secret, body })).body
  await request('POST', `/api/approvals/${approvalId}`, { approve: true })
  await request('POST', `/api/approvals/${approvalId}`, { approve: false })
  await request('DELETE', `/api/keys/${key.id}`)
  expect((await request('DELETE', '/api/keys/%E0')).status).toBe(404)
  await request('PUT', '/api/admin/ceiling', { rawAccess: false })
  expect(await newLines()).toEqual([
    'key.created | old (no limits)',
    'key.changed | new (was old; read: ask)',
    'approval.given | open | open_echo, for new',
    'key.revoked | new',
    'ceiling.changed | raw access: off',
  ])
})

test('jots', async () => {
  const args = { name: 'report', files: [{ path: 'index.html', content: 'Hello' }] }
  await request('POST', '/api/integrations/jots/try', { tool: 'deploy_jot', args })
  await request('PUT', '/api/jots/report/access', { access: 'password', password: SECRET })
  await request('DELETE', '/api/jots/report')
  expect(await newLines()).toEqual(['jot.shared | report (password)', 'jot.removed | report'])
})

test('the change stands when it cannot be recorded, and is recorded once it can be', async () => {
  const database = new Database(join(workbench.dataDir, 'workbench.db'))
  onTestFinished(() => database.close())
  database.exec(
    "create trigger broken before insert on activity begin select raise(abort, 'broken'); end",
  )
  const { status, body } = await request('POST', '/api/keys', { name: 'unrecorded' })
  expect(status).toBe(201)
  expect(await newLines()).toEqual([])
  const used = await workbench.request('GET', '/api/integrations', { key: body.secret })
  expect(used.status).toBe(200)
  database.exec('drop trigger broken')
  expect(await newLines()).toEqual(['key.created | unrecorded (no limits)'])
})

test('grants', async () => {
  const client = { client_name: 'Helper', redirect_uris: [CALLBACK] }
  const { client_id } = (await register(workbench, client)).body
  const asked = await fetch(authorizeUrl(workbench, { client_id }), { redirect: 'manual' })
  const id = asked.headers.get('location').split('/').at(-1)
  await request('POST', `/api/agents/requests/${id}`, { approve: false })
  await signInByHand(workbench, owner, { client_id })
  const [grant] = (await request('GET', '/api/agents')).body.agents
  await request('PATCH', `/api/agents/${grant.id}`, { policy: { integrations: ['desk'] } })
  await request('DELETE', `/api/agents/${grant.id}`)
  expect(await newLines()).toEqual([
    'grant.refused | Helper',
    'grant.given | Helper (no limits)',
    'grant.changed | Helper (integrations: desk)',
    'grant.revoked | Helper',
  ])
})

test('a grant that its own client revokes', async () => {
  const { client_id } = (await register(workbench, { client_name: 'Leaver' })).body
  const token = (await signInByHand(workbench, owner, { client_id })).body.refresh_token
  await postForm(workbench, '/oauth/revoke', { client_id, token })
  expect(await newChanges()).toMatchObject([
    { action: 'grant.given' },
    { action: 'grant.revoked', subject: 'Leaver (by itself)', agentName: 'Leaver', email: OWNER },
  ])
})

test('OAuth apps, and a callback only when it connects', async () => {
  await request('PUT', '/api/admin/oauth-apps/unset', { clientId: 'id', clientSecret: SECRET })
  await request('DELETE', '/api/admin/oauth-apps/unset')
  // There is nothing left to remove, so this is no change.
  await request('DELETE', '/api/admin/oauth-apps/unset')
  const callback = await consent(owner, { account: 'work' })
  await land(callback, owner)
  await land(callback, owner)
  await land(`${workbench.url}/api/auth/plugin/notes/callback?connected=made-up`, owner)
  expect(await newLines()).toEqual([
    'oauth-app.saved | unset',
    'oauth-app.removed | unset',
    'connection.saved | notes | work',
  ])
})

test('remote servers, and a callback only when it signs in', async () => {
  const { url } = await world.protectedServer()
  await world.owner.add('vendor', url, { shared: true })
  await world.owner.signIn('vendor')
  await world.owner.signIn('vendor', { refuse: true })
  await request('DELETE', '/api/servers/vendor/sign-in')
  await request('PATCH', '/api/servers/vendor', { headers: [`X-Key: ${SECRET}`] })
  expect((await request('PATCH', '/api/servers/vendor', { url })).status).toBe(200)
  await request('DELETE', '/api/servers/vendor')
  const text = JSON.stringify({ mcpServers: { listed: { url } } })
  await request('POST', '/api/servers/import', { text, shared: true })
  await workbench.mustRun('server', 'remove', 'listed')
  expect(await newLines()).toEqual([
    'server.added | vendor',
    'server.signed-in | vendor | default',
    'server.signed-out | vendor | default',
    'server.changed | vendor | headers',
    'server.removed | vendor',
    'server.added | listed',
    'server.removed | listed',
  ])
})

test('people, from the portal and the command line', async () => {
  const { id, email } = await world.newPerson()
  await request('PATCH', `/api/admin/users/${id}`, { admin: true })
  await workbench.mustRun('user', 'suspend', email)
  await request('DELETE', `/api/admin/users/${id}`)
  expect(await newChanges()).toMatchObject([
    { action: 'person.added', subject: `${email} (member)`, email: OWNER },
    { action: 'person.changed', subject: `${email} (admin)` },
    { action: 'person.changed', subject: `${email} (suspended)`, agentName: 'Command line' },
    { action: 'person.removed', subject: email },
  ])
})
