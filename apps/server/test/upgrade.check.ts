import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { startPostgres } from '@workbench/fixtures/postgres'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { postForm, register, signInByHand, statusWith } from './agent-steps.ts'
import { DESK_KEY, deskPlugin, openPlugin, startDesk } from './desk.ts'
import { consent, land, startNotes } from './oauth-notes.ts'
import { CALLBACK } from './remote-world.ts'

/** The commits whose stored data every later version must open. */
const RELEASES = ['e05ae3b']
const URL_KEY = 'sk-in-the-url-5f1c9a77b3d24e08'
const HEADER_KEY = 'sk-in-a-header-91d0c6b4aa3e47f2'
const WORK = '?account=work'
const LISTS = [
  ...['keys', 'agents', 'vault', 'jots', 'approvals', 'ceiling', 'admin/users'],
  ...['admin/activity?limit=200', 'integrations/wiki/reconnect'],
]

function build(commit) {
  const dir = mkdtempSync(join(tmpdir(), 'workbench-release-'))
  execFileSync('git', ['clone', '--quiet', '--no-checkout', '.', dir])
  execFileSync('git', ['checkout', '--quiet', commit], { cwd: dir })
  execFileSync(process.execPath, ['tooling/setup/index.mjs'], { cwd: dir, stdio: 'pipe' })
  return dir
}

describe.each(RELEASES)('what %s stored', (commit) => {
  let release
  beforeAll(() => {
    release = build(commit)
  })
  afterAll(() => rmSync(release, { recursive: true, force: true }))

  describe.each(['SQLite', 'PostgreSQL'])('on %s', (engine) => {
    const parts = []
    const keep = async (starting) => parts[parts.push(await starting) - 1]
    const made = {}
    let workbench, owner, agent, notes, site, keyed, vendor

    const lists = () => Promise.all(LISTS.map((path) => owner.mustRequest('GET', `/api/${path}`)))
    const connections = async () => (await owner.mustRequest('GET', '/api/connections')).connections
    const servers = async () =>
      (await owner.mustRequest('GET', '/api/servers')).servers
        .filter(({ name }) => name !== 'keyed')
        .map((it) => [it.name, it.status.state, it.signedInAt])
    const agentWith = (key) => keep(connectAgent(`${workbench.url}/mcp`, key))

    async function connectEverything() {
      const change = owner.mustRequest
      await change('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY, team: 'red' } })
      await land(await consent(owner), owner)
      await land(await consent(owner, { account: 'work', login: 'bob@example.com' }), owner)

      async function bind(name, query = '') {
        const bindings = { username: `${name}-name`, password: `${name}-password` }
        await change('PUT', `/api/vault/${bindings.username}`, { value: site.username })
        await change('PUT', `/api/vault/${bindings.password}`, { value: site.password })
        await change('PUT', `/api/integrations/${name}/reconnect/bindings${query}`, { bindings })
      }
      const offer = (name, body, query = '') =>
        change('POST', `/api/integrations/${name}/session/import${query}`, body)
      // The recipe signs in to wiki, and then rests. forum gets the same session by import.
      await bind('wiki')
      await offer('wiki', { text: 'session=stale' })
      expect(await agent.run('wiki_me')).toEqual({ result: { username: site.username } })
      const exported = await change('GET', '/api/integrations/wiki/session/export')
      await bind('forum')
      await offer('forum', exported)
      // board's bindings are for a login that a second import then replaces. Its label has no
      // browser profile, so nothing shows that there was an earlier login.
      await offer('board', exported, WORK)
      await bind('board', WORK)
      await offer('board', { text: 'session=of-another-site-user' }, WORK)

      const headers = [`X-Api-Key: ${HEADER_KEY}`]
      const url = `${keyed.url}?api_key=${URL_KEY}`
      await change('POST', '/api/servers', { name: 'keyed', url, headers, shared: true })
      for (const name of ['lapsed', 'vendor', 'common']) {
        await change('POST', '/api/servers', { name, url: vendor.url, shared: name === 'common' })
        const { url } = await change('POST', `/api/servers/${name}/sign-in`, {})
        await land(await authorize(url), owner)
        if (name !== 'lapsed') continue
        await Promise.all([vendor.oidc.endAccessTokens(), vendor.oidc.endRefreshTokens()])
        expect(await agent.run('lapsed__whoami')).toMatchObject({ reason: 'EXPIRED' })
      }
      await change('POST', '/api/servers', { name: 'unsigned', url: vendor.url })
      await change('POST', '/api/servers/unsigned/check')
      expect(await agent.run('keyed__echo', { text: 'hi' })).toEqual({ result: { text: 'hi' } })
    }

    async function storeTheRest() {
      const change = owner.mustRequest
      await change('PUT', '/api/admin/ceiling', { tools: { desk: { desk_fail: 'deny' } } })
      made.asking = await workbench.createKey(OWNER, '--ask', 'write')
      made.approval = await (await agentWith(made.asking)).run('desk_context')
      const { client_id } = (await register(workbench)).body
      made.grant = { client_id, ...(await signInByHand(workbench, owner, { client_id })).body }
      made.invitation = await change('POST', '/api/admin/users', { email: 'ann@example.com' })
      const files = [{ path: 'index.html', content: '<h1>Café</h1>' }]
      await agent.run('deploy_jot', { name: 'open', access: 'public', files })
      await agent.run('deploy_jot', { name: 'closed', files })
      made.long = await agent.run('open_repeat', { times: 100_000 })
    }

    beforeAll(async () => {
      const desk = await keep(startDesk())
      site = await keep(startLoginSite({ form: 'password' }))
      keyed = await keep(startMcpServer())
      const { oidc, options } = await startNotes()
      notes = await keep(oidc)
      const { env } = options
      if (engine === 'PostgreSQL') {
        env.DATABASE_URL = await (await keep(startPostgres())).createDatabase()
        env.ENCRYPTION_KEY = randomBytes(32).toString('hex')
      }
      const plugins = {
        ...options.plugins,
        ...deskPlugin(desk.url),
        ...openPlugin,
        ...site.pluginFiles('wiki'),
        ...site.pluginFiles('forum'),
        ...site.pluginFiles('board'),
      }
      const bin = join(release, 'dist/workbench.js')
      const released = await keep(startWorkbench({ bin, env, plugins }))
      workbench = released
      const redirectUris = [workbench.url + CALLBACK]
      const issuer = startOidc({ registration: true, resourceIndicators: true, redirectUris })
      vendor = { oidc: await keep(issuer) }
      vendor.url = (await keep(startMcpServer(vendor))).url

      owner = await signIn(workbench)
      agent = await agentWith(await workbench.createKey())
      await connectEverything()
      await storeTheRest()
      made.lists = await lists()
      // A change's description is the wording of its action, and is not stored.
      for (const entry of made.lists.at(-2).entries) delete entry.description
      made.connections = await connections()
      made.servers = await servers()
      await released.stop()
      workbench = await keep(startWorkbench({ home: released.home, env }))
    })
    afterAll(async () => {
      for (const part of parts.toReversed()) await part.close()
    })

    test('the portal session lasts, and every list holds what it did', async () => {
      expect(made.lists.at(-2).entries.length).toBeGreaterThan(15)
      expect(await lists()).toMatchObject(made.lists)
      const ofPlugins = (await connections()).filter(({ kind }) => kind !== 'remote')
      expect(ofPlugins).toMatchObject(made.connections)
    })

    test('a key connection and both OAuth accounts work, and refresh', async () => {
      expect((await agent.run('desk_get_ticket', { number: 7 })).result.number).toBe(7)
      await notes.endAccessTokens()
      expect((await agent.run('notes_me')).result.sub).toBe('ada@example.com')
      expect((await agent.run('notes_me', {}, { account: 'work' })).result.sub).toBe(
        'bob@example.com',
      )
    })

    test('a cookie session works, and logs back in from the vault', async () => {
      expect(await agent.run('wiki_me')).toEqual({ result: { username: site.username } })
      expect(site.logins).toBe(1)
      site.endSessions()
      expect(await agent.run('forum_me')).toEqual({ result: { username: site.username } })
      expect(site.logins).toBe(2)
    })

    test("bindings that may be an earlier site user's are kept, and typed once saved again", async () => {
      const me = () => agent.run('board_me', {}, { account: 'work' })
      const before = site.logins
      expect(await me()).toMatchObject({ reason: 'UNCONFIRMED' })
      expect(site.logins).toBe(before)
      const path = '/api/integrations/board/reconnect'
      const { bindings } = await owner.mustRequest('GET', path + WORK)
      await owner.mustRequest('PUT', `${path}/bindings${WORK}`, { bindings })
      expect(await me()).toEqual({ result: { username: site.username } })
    })

    test('sign-ins to remote servers become accounts, which call, refresh and are revoked', async () => {
      const { counts, endAccessTokens } = vendor.oidc
      expect(await servers()).toEqual(made.servers)
      expect(made.servers.map(([, state]) => state)).toEqual([
        'signed_in',
        'expired',
        'needs_sign_in',
        'signed_in',
      ])
      const accounts = (await connections()).filter(({ kind }) => kind === 'remote')
      expect(accounts.map((it) => [it.integration, it.account, it.status]).sort()).toEqual([
        ['common', 'default', 'connected'],
        ['lapsed', 'default', 'needs_reconnect'],
        ['vendor', 'default', 'connected'],
      ])
      expect(await agent.run('lapsed__whoami')).toMatchObject({ reason: 'EXPIRED' })

      const before = { ...counts }
      for (const [index, name] of ['vendor', 'common'].entries()) {
        expect((await agent.run(`${name}__whoami`)).result.sub).toBe('ada@example.com')
        await endAccessTokens()
        expect((await agent.run(`${name}__whoami`)).result.sub).toBe('ada@example.com')
        expect(counts.refreshGrants).toBeGreaterThan(before.refreshGrants + index)
      }
      // Each refresh and the revocation use the client that the release registered.
      await owner.mustRequest('DELETE', '/api/connections/vendor')
      expect(counts).toMatchObject({ registered: before.registered, revoked: before.revoked + 1 })
    })

    test('remote servers keep their keys', async () => {
      keyed.requests.length = 0
      expect(await agent.run('keyed__echo', { text: 'hi' })).toEqual({ result: { text: 'hi' } })
      expect(keyed.requests.at(-1)).toMatchObject({
        url: `/mcp?api_key=${URL_KEY}`,
        headers: { 'x-api-key': HEADER_KEY },
      })
    })

    if (engine === 'SQLite') {
      test("a key in a server's URL is in no file", () => {
        const files = readdirSync(workbench.dataDir).filter((name) =>
          name.startsWith('workbench.db'),
        )
        const bytes = Buffer.concat(
          files.map((name) => readFileSync(join(workbench.dataDir, name))),
        )
        expect([bytes.includes('keyed'), bytes.includes(URL_KEY)]).toEqual([true, false])
      })
    }

    test('policies and the ceiling bind, and a waiting request can be approved', async () => {
      expect((await agent.run('desk_fail')).error).toBe('NOT_ALLOWED')
      const asking = await agentWith(made.asking)
      await owner.mustRequest('POST', `/api/approvals/${made.approval.approvalId}`, {
        approve: true,
      })
      expect((await asking.run('desk_context')).result.config).toEqual({ team: 'red' })
      expect((await asking.run('desk_context')).error).toBe('APPROVAL_REQUIRED')
    })

    test("an agent's sign-in works and refreshes, and an invitation opens", async () => {
      const { client_id, access_token, refresh_token } = made.grant
      expect(await statusWith(workbench, access_token)).toBe(200)
      const fields = { grant_type: 'refresh_token', client_id, refresh_token }
      const renewed = await postForm(workbench, '/oauth/token', fields)
      expect(await statusWith(workbench, renewed.body.access_token)).toBe(200)
      const ann = await redeemLink(workbench, made.invitation.link)
      expect((await ann.mustRequest('GET', '/api/session')).user.email).toBe('ann@example.com')
    })

    test('a long result can be read to its end', async () => {
      let { result, resultId, nextOffset } = made.long
      while (nextOffset) {
        const part = await agent.call('read_result', { resultId, offset: nextOffset })
        result += part.result
        nextOffset = part.nextOffset
      }
      expect(result).toBe(`a${'😀'.repeat(100_000)}`)
    })

    test('jots keep their files and their access', async () => {
      expect((await workbench.request('GET', '/j/open/')).text).toBe('<h1>Café</h1>')
      expect((await workbench.request('GET', '/j/closed/')).text).not.toContain('Café')
      const { result } = await agent.run('list_jot_files', { name: 'closed' })
      expect(JSON.stringify(result)).toContain('index.html')
    })
  })
})
