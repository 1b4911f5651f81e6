import { memoryRecords } from '@workbench/common'
import { createEgress } from '@workbench/egress'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ADMIN, ANN, createWorld } from '../test/world.ts'
import { signInStore } from './sign-in/store.ts'

const AS_ANN = { userId: ANN.id, policy: {} }

/** A world that reaches an SDK-built server, which oidc-provider protects. */
async function startProtected() {
  const world = await createWorld()
  const redirectUris = [world.urls.callback]
  const oidc = await startOidc({ registration: true, resourceIndicators: true, redirectUris })
  const server = await startMcpServer({ oidc })
  const egress = createEgress()
  onTestFinished(() => Promise.all([oidc, server, egress].map((part) => part.close())))
  const remote = world.replica({ egress })
  const start = async ({ id }) =>
    remote.connections.startSignIn(
      await remote.named(id, 'wiki'),
      { userId: id },
      { returnTo: 'http://portal/' },
    )
  const signIn = async (person) =>
    remote.signIns.finish(person, (await authorize(await start(person))).searchParams)
  return { ...world, remote, oidc, server, start, signIn }
}

test("a replica sees its own changes at once, and another's within 500 ms", async () => {
  const { remote, replica, add, clock, store } = await createWorld()
  const other = replica()
  const headersAt = async ({ definitions }) => (await definitions.get(ANN.id, 'wiki'))?.spec.headers
  const seen = () => Promise.all([remote, other].map(headersAt))
  expect(await seen()).toEqual([undefined, undefined])

  await add(ADMIN, { shared: true })
  expect(await seen()).toEqual([{}, undefined])
  clock.time += 500
  expect(await seen()).toEqual([{}, {}])

  const reads = vi.spyOn(store, 'list')
  await seen()
  expect(reads).not.toHaveBeenCalled()
  await remote.servers.update(ADMIN, 'wiki', { headers: ['A: b'] })
  expect(await seen()).toEqual([{ a: 'b' }, {}])
  await remote.servers.remove(ADMIN, 'wiki')
  clock.time += 500
  expect(await seen()).toEqual([undefined, undefined])
})

test('calls keep the status current, and only news is written', async () => {
  const { remote, add, records, clock, sent, controls } = await createWorld()
  await add(ANN)
  const writes = vi.spyOn(records('server-state'), 'add')
  const state = async () => (await remote.list(ANN))[0].status.state
  const works = controls.answer
  async function after(answer, written) {
    controls.answer = (body) => (body === 'call' ? answer() : works())
    const server = await remote.named(ANN.id, 'wiki')
    const { http } = await remote.mode.openWithoutAccount(server, ANN.id)
    const call = () => http(server.spec.url, { method: 'POST', body: 'call' })
    await Promise.allSettled(Array.from({ length: 20 }, call))
    await vi.waitFor(async () => expect(writes).toHaveBeenCalledTimes(written))
    return state()
  }

  expect(await state()).toBe('unchecked')
  expect(await after(works, 1)).toBe('open')
  expect(await after(() => Promise.reject(new Error('Down.')), 2)).toBe('unreachable')
  expect(await after(() => new Response('', { status: 401 }), 3)).toBe('needs_sign_in')
  // Some servers list their tools for anyone, and ask for a sign-in only at a call.
  expect(await after(works, 4)).toBe('needs_sign_in')
  // Eighty calls led to two probes.
  expect(sent).toHaveLength(80 + 2)
  clock.time += 15 * 60_000
  expect(await state()).toBe('open')
})

test('a search goes on when its server is removed, and a first listing needs no probe', async () => {
  const server = await startMcpServer({ era: 'legacy' })
  const egress = createEgress()
  const remote = (await createWorld()).replica({ egress })
  onTestFinished(() => remote.close().then(() => Promise.all([server.close(), egress.close()])))
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  await remote.catalog.find(AS_ANN, { tool: 'wiki__echo' })
  await expect.poll(async () => (await remote.list(ANN))[0].status.state).toBe('open')
  expect(server.requests.filter(({ body }) => body.includes('tools/list'))).toHaveLength(1)

  const listed = await remote.definitions.list(ANN.id)
  vi.spyOn(remote.definitions, 'list').mockImplementationOnce(async () => {
    await remote.servers.remove(ADMIN, 'wiki')
    return listed
  })
  const search = async () => (await remote.catalog.search(AS_ANN, { query: '', limit: 1 })).tools
  expect([await search(), await search()]).toMatchObject([[{ name: 'wiki__echo' }], []])
})

test('a plugin that takes the name hides the server from agents, and not from its owner', async () => {
  const { remote, server, signIn, plugins } = await startProtected()
  const { id } = await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  await signIn(ANN)
  const seen = async () => [
    (await remote.definitions.get(ANN.id, 'wiki')).kind,
    (await remote.connections.list(ANN.id))[0].integration,
  ]
  expect(await seen()).toEqual(['mcp', 'wiki'])
  plugins.add('wiki')
  expect(await seen()).toEqual(['plugin', id])
  expect(await remote.list(ANN)).toMatchObject([{ name: 'wiki', hidden: true }])
  await remote.connections.disconnect({ userId: ANN.id, integration: id }, ANN)
  expect(await remote.connections.list(ANN.id)).toEqual([])
})

test.each([
  ['a removal', ({ servers }) => servers.remove(ADMIN, 'wiki')],
  ['a new URL', ({ servers }) => servers.update(ADMIN, 'wiki', { url: 'https://new.example' })],
])("%s revokes and deletes everyone's tokens", async (_, drop) => {
  const { remote, connectionStore, oidc, server, signIn } = await startProtected()
  const { id } = await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (const person of [ADMIN, ANN]) await signIn(person)
  const stored = () => Promise.all([ADMIN, ANN].map((it) => connectionStore.get(it.id, id)))
  expect((await stored()).map(({ secret }) => secret.access)).toEqual(oidc.issued.access)
  await drop(remote)
  expect(await stored()).toEqual([undefined, undefined])
  expect(oidc.counts.revoked).toBe(2)
})

test.each(['https://{team}.example.com/mcp', 'https://$HOST/mcp', 'https://mcp..example.com/'])(
  "the host of %s is refused, and everyone's other servers still list",
  async (url) => {
    const egress = createEgress()
    onTestFinished(egress.close)
    const remote = (await createWorld()).replica({ egress })
    await remote.servers.add(ADMIN, { name: 'wiki', url: 'https://wiki.example', shared: true })

    const refusal = await remote.servers
      .add(ADMIN, { name: 'odd', url, shared: true })
      .catch((e) => e)
    expect(await remote.catalog.integration(AS_ANN, 'wiki')).toMatchObject({ name: 'wiki' })
    expect(refusal).toMatchObject({
      code: 'INVALID_SERVER',
      message: expect.stringMatching(/host/i),
    })
  },
)

test('a sign-in on another replica is used as soon as it has been listed here', async () => {
  const { remote, replica, server, signIn } = await startProtected()
  const other = replica()
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  const found = async () =>
    other.accounts.find(await other.named(ANN.id, 'wiki'), { userId: ANN.id })
  expect(await found()).toBeUndefined()
  await signIn(ANN)
  expect(await found()).toBeUndefined()
  await other.accounts.list(ANN.id)
  expect(await found()).toMatchObject({ account: 'default' })
})

test('an account whose token runs out, with nothing to renew it, shows so', async () => {
  const { remote, add, connectionStore } = await createWorld()
  const { id } = await add(ANN)
  const ref = { ownerId: ANN.id, integration: id, account: 'default' }
  const { signIns } = signInStore({ connections: connectionStore, records: memoryRecords }, ref)
  async function healthWith(tokens) {
    await signIns.put('wiki', { access: 'a', expiresAt: Date.now() - 1, at: 1, ...tokens })
    return (await remote.catalog.integration(AS_ANN, 'wiki')).health.state
  }
  expect([await healthWith({ refresh: 'r' }), await healthWith({})]).toEqual([
    'connected',
    'needs_reconnect',
  ])
})

test("signing out revokes at the vendor, and leaves a colleague's sign-in", async () => {
  const { remote, oidc, server, signIn } = await startProtected()
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (const person of [ADMIN, ANN]) await signIn(person)
  const live = () =>
    Promise.all(oidc.issued.access.map(async (it) => !!(await oidc.introspect(it))))
  expect(await live()).toEqual([true, true])
  await remote.connections.disconnect({ userId: ANN.id, integration: 'wiki' }, ANN)
  expect(await live()).toEqual([true, false])
})

test('asking whether a sign-in can start registers one client, and no more as days pass', async () => {
  const { remote, oidc, server, clock } = await startProtected()
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (let day = 0; day < 3; day++, clock.time += 25 * 3_600_000) {
    await remote.catalog.checkSignIn(AS_ANN, 'wiki')
  }
  expect(oidc.counts.registered).toBe(1)
})

test("once anyone has signed in with a server's app, nobody takes it to another issuer", async () => {
  const { remote, oidc, server, signIn, start: startAs } = await startProtected()
  const other = await startOidc()
  onTestFinished(other.close)
  const app = { clientId: oidc.clientId, clientSecret: oidc.clientSecret }
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, app, shared: true })
  await signIn(ADMIN)
  const start = () => startAs(ANN)
  expect(await start()).toContain(oidc.url)

  const metadata = { resource: server.url, authorization_servers: [other.url] }
  server.controls.intercept = ({ url }) => url.includes('resource') && Response.json(metadata)
  await remote.servers.update(ADMIN, 'wiki', { headers: ['X-Team: blue'] })
  await expect(start()).rejects.toMatchObject({ code: 'ISSUER_MISMATCH' })
  await remote.servers.update(ADMIN, 'wiki', { app: { clientId: 'made-there' } })
  expect(await start()).toContain(other.url)
})
