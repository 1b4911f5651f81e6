import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { promisify } from 'node:util'
import { LIVE_CLOSE, LIVE_PATH, LIVE_PROTOCOL } from '@workbench/browser/live'
import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startCluster } from '@workbench/fixtures/cluster'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { signInAgent } from '@workbench/fixtures/oauth-agent'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { hasPostgres } from '@workbench/fixtures/postgres'
import { signIn } from '@workbench/fixtures/session'
import { PASSWORD, startIntranet } from '@workbench/fixtures/unknown-sites'
import { OWNER, writeFiles } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { consent as allowAgent } from './agent-steps.ts'
import { startLedger } from './approvals-world.ts'
import { argsOf, COOKIES, startBoard } from './board-site.ts'
import { startSite } from './browser-site.ts'
import { eventually, processes } from './browser-world.ts'
import { startOpenSite } from './cookie-world.ts'
import { openPlugin } from './desk.ts'
import { consent, land, startNotes } from './oauth-notes.ts'
import { CALLBACK } from './remote-world.ts'

const ADA = 'ada@example.com'

describe.runIf(hasPostgres() && hasChromium())('three replicas behind a round-robin proxy', () => {
  let cluster, session, key, agent, ledger, site, shop
  const parts = []
  const keep = async (starting) => parts[parts.push(await starting) - 1]

  beforeAll(async () => {
    ;[ledger, site, shop] = await Promise.all(
      [startLedger(), startSite(), startOpenSite('127.0.0.2')].map(keep),
    )
    const { oidc, options } = await startNotes()
    parts.push(oidc)
    cluster = await startCluster({
      replicas: 3,
      port: Number(options.env.PORT),
      plugins: { ...options.plugins, ...ledger.plugins, ...shop.pluginFiles('shop') },
      // The replicas' ports are listed too, so that only the guard keeps a page from them.
      env: ({ ports }) => ({
        ...options.env,
        BROWSER_LOOPBACK_ALLOW_PORTS: [site.port, ...ports].join(),
      }),
    })
    parts.push(cluster)
    session = await signIn(cluster)
    key = await newKey()
    agent = await keep(connectAgent(`${cluster.url}/mcp`, key))
  }, 90_000)
  afterAll(async () => {
    await cluster?.stop()
    for (const part of parts.toReversed()) await part.close()
  }, 60_000)

  async function asPerson(method, path, body) {
    const reply = await session.request(method, path, body)
    expect(reply.status, reply.text).toBeLessThan(300)
    return reply.body
  }
  const newKey = async (policy) => (await asPerson('POST', '/api/keys', { policy })).secret
  const browseOn = async (replica, tool, args = {}) =>
    (
      await replica.request('POST', '/rest/browser', {
        key,
        body: { tool: `browser_${tool}`, args },
      })
    ).body
  const visits = (path) => site.requests.filter(({ url }) => url === path).length

  /** The replicas that have a Chromium running. */
  function owners() {
    const chromiums = processes().filter(({ args }) => args.includes('--remote-debugging-pipe'))
    return cluster.replicas.filter(({ pid }) => chromiums.some(({ parent }) => parent === pid()))
  }
  function sides() {
    const [owner, ...more] = owners()
    expect(more).toEqual([])
    return [owner, ...cluster.replicas.filter((replica) => replica !== owner)]
  }

  async function watch(through, viewId) {
    const { ticket } = await asPerson('POST', `/api/browser/views/${viewId}/ticket`)
    const { headers } = session
    const ws = new WebSocket(through.url + LIVE_PATH, [LIVE_PROTOCOL, ticket], { headers })
    const frames = []
    const events = []
    ws.on('message', (data, isFrame) =>
      isFrame ? frames.push(data) : events.push(JSON.parse(data)),
    )
    const closed = once(ws, 'close').then(([code]) => code)
    await eventually(() => frames[0]?.subarray(0, 2).toString('hex')).toBe('ffd8')
    return { ws, closed, events, send: (input) => ws.send(JSON.stringify(input)) }
  }

  test('an OAuth sign-in ends a wait on another replica', async () => {
    const before = cluster.counts()
    const { connectionId } = await agent.run('notes_me')
    const waiting = agent.call('wait_for_connection', { connectionId })
    expect(await land(await consent(session), session)).toContain('connected=default')
    expect(await waiting).toMatchObject({ status: 'CONNECTED' })
    expect((await agent.run('notes_me')).result.sub).toBe(ADA)
    const served = cluster.counts().map((count, index) => count - before[index])
    expect(Math.min(...served)).toBeGreaterThan(0)
    expect(Math.max(...served) - Math.min(...served)).toBeLessThanOrEqual(1)
  })

  test('an agent signs in, given only the URL', async () => {
    const approve = async (url) => void (await fetch(await allowAgent(session, url)))
    const signedIn = await keep(signInAgent(`${cluster.url}/mcp`, 'v2', approve))
    expect(await signedIn.call('whoami')).toMatchObject({ email: OWNER })
  })

  test('a user signs in to a remote server', async () => {
    const redirectUris = [cluster.url + CALLBACK]
    const oidc = await keep(
      startOidc({ registration: true, resourceIndicators: true, redirectUris }),
    )
    const { url } = await keep(startMcpServer({ oidc }))
    await asPerson('POST', '/api/servers', { name: 'wiki', url, shared: true })
    const started = await asPerson('POST', '/api/servers/wiki/sign-in', {})
    expect(await land(await authorize(started.url), session)).toBe(
      '/integrations/wiki?connected=default',
    )
    for (const _ of cluster.replicas) {
      expect(await agent.run('wiki__whoami')).toMatchObject({ result: { sub: ADA } })
    }
  })

  test('an approval lets one call through', async () => {
    await ledger.connect(session)
    const careful = await newKey({ effects: { destructive: 'ask' } })
    const { run } = await keep(connectAgent(`${cluster.url}/mcp`, careful))
    const { approvalId } = await run('ledger_purge')
    await asPerson('POST', `/api/approvals/${approvalId}`, { approve: true })
    expect(await run('ledger_purge')).toEqual({ result: { done: true } })
    expect((await run('ledger_purge')).error).toBe('APPROVAL_REQUIRED')
    expect(ledger.runs).toHaveLength(1)
  })

  test('a jot is uploaded and served', async () => {
    const { uploadUrl } = (await agent.run('deploy_jot', { name: 'up', access: 'public' })).result
    writeFiles(cluster.home, { 'site/index.html': 'Uploaded' })
    const script = `tar -czf a.tgz site && curl -sSf --noproxy '*' -T a.tgz '${uploadUrl}'`
    await promisify(execFile)('sh', ['-c', script], { cwd: cluster.home })
    expect((await cluster.request('GET', '/j/up/')).text).toBe('Uploaded')
  })

  test('a login is watched through every replica, captured, shared and renewed', async () => {
    const { viewId } = await asPerson('POST', '/api/auth/cookie/shop/start')
    const views = []
    for (const replica of cluster.replicas) views.push(await watch(replica, viewId))
    const [, other, third] = sides()
    const { headers } = session
    const captured = await other.request('POST', '/api/auth/cookie/shop/capture', { headers })
    expect(captured.body).toMatchObject({ connected: true, cookieCount: 1 })
    for (const { closed } of views) expect(await closed).toBe(LIVE_CLOSE.viewEnded)

    const share = (shared) =>
      third.request('PUT', '/api/integrations/shop/session/shared', { headers, body: { shared } })
    await share(true)
    expect((await asPerson('GET', '/api/browser')).sites).toEqual(['127.0.0.2'])
    await share(false)
    expect((await asPerson('GET', '/api/browser')).sites).toEqual([])

    shop.endSessions()
    const reply = await third.request('POST', '/rest/shop', { key, body: { tool: 'shop_me' } })
    expect(reply.text).toContain('session=')
    expect(shop.logins()).toBe(2)
    expect(owners()).toHaveLength(1)
  })

  test('a job is recorded through one replica, stopped through another, and run by a third', async () => {
    const board = await keep(startBoard())
    await asPerson('POST', '/api/integrations', {
      kind: 'site',
      name: 'board',
      settings: { url: board.url },
    })
    await asPerson('POST', '/api/integrations/board/session/import', COOKIES)
    const { viewId } = await asPerson('POST', '/api/sites/board/recording')
    expect(await asPerson('POST', '/api/sites/board/recording')).toMatchObject({ viewId })
    const [, other, third] = sides()
    const view = await watch(other, viewId)
    view.send({ type: 'text', text: 'Typed by hand' })
    for (const action of ['down', 'up']) view.send({ type: 'key', action, key: 'Enter' })
    await eventually(() => JSON.stringify(view.events)).toContain('Saved')

    const { headers } = session
    const stopped = await third.request('POST', '/api/sites/board/recording/stop', { headers })
    expect(await view.closed).toBe(LIVE_CLOSE.viewEnded)
    const { tool } = await asPerson('POST', '/api/sites/board/drafts/0/save')
    const args = argsOf(stopped.body.tools[0], { 'Typed by hand': 'Sent by a tool' })
    await eventually(() => agent.run(tool, args)).toHaveProperty('result')
    expect(board.cards.map(({ text }) => text)).toEqual(['Typed by hand', 'Sent by a tool'])
  })

  test('a login is typed through one replica, kept through another, and run by the recipe', async () => {
    const intranet = await keep(startIntranet())
    const settings = { url: intranet.url }
    await asPerson('POST', '/api/integrations', { kind: 'site', name: 'news', settings })
    const { viewId } = await asPerson('POST', '/api/sites/news/login', {})
    const [, other, third] = sides()
    const view = await watch(other, viewId)
    for (const [key, text] of [['Tab', 'ada'], ['Tab', PASSWORD], ['Enter']]) {
      for (const action of ['down', 'up']) view.send({ type: 'key', action, key })
      if (text) view.send({ type: 'text', text })
    }
    expect(await view.closed).toBe(LIVE_CLOSE.viewEnded)

    const { headers } = session
    for (const { request } of cluster.replicas) {
      const progress = async () => (await request('GET', '/api/sites/news/login', { headers })).body
      await eventually(progress).toMatchObject({
        typed: [{ key: 'username' }, { key: 'password' }],
      })
    }
    const kept = await third.request('POST', '/api/sites/news/login/keep', { headers, body: {} })
    expect(kept.status, kept.text).toBe(200)

    intranet.endSessions()
    const body = { tool: 'news__get', args: { path: '/' } }
    expect((await other.request('POST', '/rest/news', { key, body })).text).toContain(
      'news for ada',
    )
    expect(intranet.requests.filter(({ method }) => method === 'POST')).toHaveLength(2)
    expect(owners()).toHaveLength(1)
  })

  test('an agent and a person share one tab', async () => {
    await agent.run('browser_navigate', { url: `${site.url}/form` })
    await agent.run('browser_evaluate', { script: 'void (onsubmit = () => confirm("Send it?"))' })
    const view = await watch(sides()[1], 'agent')
    await asPerson('POST', '/api/browser/control', { by: 'person' })
    for (const replica of cluster.replicas) {
      expect((await browseOn(replica, 'snapshot')).error).toBe('BROWSER_BUSY')
    }
    for (const action of ['down', 'up']) view.send({ type: 'mouse', action, x: 150, y: 120 })
    view.send({ type: 'text', text: 'Zoë' })
    view.send({ type: 'key', action: 'down', key: 'Enter' })
    const question = () => view.events.findLast(({ dialog }) => dialog)?.dialog
    await eventually(question).toMatchObject({ kind: 'confirm', message: 'Send it?' })
    view.send({ type: 'answer', id: question().id, accept: true })
    await eventually(() => site.requests.find(({ url }) => url === '/sent')?.body).toContain(
      'who=Zo%C3%AB',
    )
    await asPerson('POST', '/api/browser/control', { by: 'agent' })
    view.ws.close()
    await eventually(async () => (await agent.run('browser_read_text')).result.title).toBe('Sent')
  })

  test("a domain that is blocked on one replica closes its tab in another's browser", async () => {
    const [owner, other, third] = sides()
    const url = `http://www.ads.localhost:${site.port}/`
    await browseOn(owner, 'tabs', { action: 'open' })
    const view = await watch(third, 'agent')
    const titles = () => view.events.findLast(({ tabs }) => tabs)?.tabs.map(({ title }) => title)
    await asPerson('POST', '/api/browser/control', { by: 'person' })
    view.send({ type: 'navigate', url })
    await eventually(titles).toEqual(['Sent', 'Home'])
    await asPerson('POST', '/api/browser/control', { by: 'agent' })

    const body = { domains: ['ads.localhost'] }
    await other.request('POST', '/api/admin/blocked-domains', { headers: session.headers, body })
    await eventually(titles).toEqual(['Sent'])
    expect(view.events.findLast(({ message }) => message).message).toContain('An admin has blocked')
    expect(await browseOn(third, 'navigate', { url })).toMatchObject({ reason: 'blocked-by-admin' })
    view.ws.close()
  })

  test('no page, key or session gets in between replicas', async () => {
    for (const { port } of cluster.replicas) {
      const reply = await agent.run('browser_navigate', { url: `http://127.0.0.1:${port}/healthz` })
      expect(reply.message).toContain("this server's own address")
    }
    for (const headers of [{ authorization: `Bearer ${key}` }, session.headers]) {
      const reply = await cluster.request('POST', '/internal/call', { headers, body: key })
      expect([reply.status, reply.body.message]).toEqual([401, expect.stringContaining('replica')])
      const ws = new WebSocket(`${cluster.url}/internal/live`, LIVE_PROTOCOL, { headers })
      await expect(once(ws, 'open')).rejects.toThrow('401')
    }
  })

  test('Reload on one replica brings a new plugin to all', async () => {
    const statuses = () =>
      Promise.all(
        cluster.replicas.map(async ({ request }) => {
          const body = { tool: 'open_echo', args: {} }
          return (await request('POST', '/rest/open', { key, body })).status
        }),
      )
    for (const { pluginsDir } of cluster.replicas) writeFiles(pluginsDir, openPlugin)
    expect(await statuses()).toEqual([404, 404, 404])
    await asPerson('POST', '/api/admin/plugins/reload')
    await eventually(statuses).toEqual([200, 200, 200])
  })

  const savedSites = async ({ request }) =>
    (await request('GET', '/api/browser', { headers: session.headers })).body.sites

  test("files and each agent's tabs cross to the replica that has the browser", async () => {
    const browse = async (tool, args) => (await browseOn(sides()[1], tool, args)).result
    await browseOn(cluster.replicas[0], 'navigate', { url: `${site.url}/files` })
    const { downloads } = await browse('navigate', { url: `${site.url}/download?size=1200000` })
    const [, ref] = /"One" \[ref=(\w+)/.exec((await browse('snapshot')).snapshot)
    await browse('upload', { ref, files: [{ $file: downloads[0].file }] })
    const script = `picked[0].bytes().then((all) => all.filter((byte, at) => byte === at % 251).length)`
    expect(await browse('evaluate', { script })).toMatchObject({ value: 1_200_000 })

    const request = { key: await newKey(), body: { tool: 'browser_tabs', args: {} } }
    const { body } = await sides()[2].request('POST', '/rest/browser', request)
    expect(body.result).toEqual({ tabs: [] })
  })

  test('a replica that was frozen gives way, and saves nothing', async () => {
    const [owner, other] = sides()
    await browseOn(other, 'navigate', { url: site.url })
    // Its Chromium runs on, and has this cookie to save when the replica wakes.
    const script = "void setTimeout(() => (document.cookie = 'stale=1'), 2000)"
    await browseOn(owner, 'evaluate', { script })
    process.kill(owner.pid(), 'SIGSTOP')
    try {
      expect(await savedSites(other)).toEqual([])
      expect(await browseOn(other, 'navigate', { url: site.url })).toHaveProperty('result')
    } finally {
      process.kill(owner.pid(), 'SIGCONT')
    }
    await eventually(() => owners().map(({ port }) => port)).toEqual([other.port])
    expect(await savedSites(owner)).toEqual([])
  })

  test('when the owner is killed, nothing is repeated and another has the profile', async () => {
    const [owner, other] = sides()
    await browseOn(other, 'navigate', { url: `${site.url}/cookie?note=kept` })
    await eventually(() => savedSites(other)).toEqual(['127.0.0.1'])
    const view = await watch(other, 'agent')
    const script = "fetch('/order'); new Promise(() => {})"
    const cutOff = browseOn(other, 'evaluate', { script, timeoutSeconds: 45 })
    await eventually(() => visits('/order')).toBe(1)
    await owner.stop('SIGKILL')
    expect(await cutOff).toMatchObject({ error: 'BROWSER_UNAVAILABLE', outcome: 'unknown' })
    expect(await view.closed).toBe(1001)

    await agent.run('browser_navigate', { url: `${site.url}/cookie` })
    expect((await agent.run('browser_read_text')).result.text).toBe('note=kept')
    expect(visits('/order')).toBe(1)
    expect(owners()).toHaveLength(1)
  })
})
