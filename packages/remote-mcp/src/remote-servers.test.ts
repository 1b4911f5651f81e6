import { createEgress } from '@workbench/egress'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ADMIN, ANN, createWorld } from '../test/world.ts'

/** A world that reaches an SDK-built server, which oidc-provider protects. */
async function startProtected() {
  const world = createWorld()
  const redirectUris = [world.urls.callback]
  const oidc = await startOidc({ registration: true, resourceIndicators: true, redirectUris })
  const server = await startMcpServer({ oidc })
  const egress = createEgress()
  onTestFinished(() => Promise.all([oidc, server, egress].map((part) => part.close())))
  const remote = world.replica({ egress })
  async function signIn({ id }) {
    const { searchParams } = await authorize(await remote.startSignIn(id, 'wiki', 'http://portal/'))
    await remote.finishSignIn(id, searchParams)
  }
  return { ...world, remote, oidc, server, signIn }
}

test("a replica sees its own changes at once, and another's within 500 ms", async () => {
  const { remote, replica, add, clock, store } = createWorld()
  const other = replica()
  const headersAt = async ({ upstreams }) => (await upstreams.get(ANN.id, 'wiki'))?.headers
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
  const { remote, add, records, clock, sent } = createWorld()
  await add(ANN)
  const writes = vi.spyOn(records('server-findings'), 'add')
  const state = async () => (await remote.list(ANN))[0].status.state
  async function after(seen, written) {
    const upstream = await remote.upstreams.get(ANN.id, 'wiki')
    for (let call = 0; call < 20; call++) upstream.observed(seen)
    await vi.waitFor(async () => expect(writes).toHaveBeenCalledTimes(written))
    return state()
  }

  expect(await state()).toBe('unchecked')
  expect(await after({ kind: 'answered' }, 1)).toBe('open')
  expect(await after({ kind: 'unreachable', message: 'Down.' }, 2)).toBe('unreachable')
  expect(await after({ kind: 'challenged', challenge: '' }, 3)).toBe('needs_sign_in')
  // Some servers list their tools for anyone, and ask for a sign-in only at a call.
  expect(await after({ kind: 'answered' }, 4)).toBe('needs_sign_in')
  // Forty answers led to two probes.
  expect(sent).toHaveLength(2)
  clock.time += 15 * 60_000
  expect(await state()).toBe('open')
})

test('a plugin that takes the name hides the server from agents, and not from its owner', async () => {
  const { remote, add, plugins } = createWorld()
  await add(ANN)
  expect(await remote.upstreams.get(ANN.id, 'wiki')).toBeDefined()
  plugins.add('wiki')
  expect(await remote.upstreams.get(ANN.id, 'wiki')).toBeUndefined()
  expect(await remote.list(ANN)).toMatchObject([{ name: 'wiki', hidden: true }])
})

test.each([
  ['a removal', ({ servers }) => servers.remove(ADMIN, 'wiki')],
  ['a new URL', ({ servers }) => servers.update(ADMIN, 'wiki', { url: 'https://new.example' })],
])("%s deletes everyone's tokens from the store", async (_, drop) => {
  const { remote, records, oidc, server, signIn } = await startProtected()
  const puts = vi.spyOn(records('mcp-signins'), 'put')
  const stored = () => Promise.all(puts.mock.calls.map(([id]) => records('mcp-signins').get(id)))

  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (const person of [ADMIN, ANN]) await signIn(person)
  expect((await stored()).map(({ access }) => access)).toEqual(oidc.issued.access)
  await drop(remote)
  expect(await stored()).toEqual([undefined, undefined])
})

test.each(['https://{team}.example.com/mcp', 'https://$HOST/mcp', 'https://mcp..example.com/'])(
  "the host of %s is refused, and everyone's other servers still list",
  async (url) => {
    const egress = createEgress()
    onTestFinished(egress.close)
    const remote = createWorld().replica({ egress })
    await remote.servers.add(ADMIN, { name: 'wiki', url: 'https://wiki.example', shared: true })

    const refusal = await remote.servers
      .add(ADMIN, { name: 'odd', url, shared: true })
      .catch((e) => e)
    expect(await remote.upstreams.get(ANN.id, 'wiki')).toMatchObject({ name: 'wiki' })
    expect(refusal).toMatchObject({
      code: 'INVALID_SERVER',
      message: expect.stringMatching(/host/i),
    })
  },
)

test('signing out of a server that needs no sign-in leaves it connected', async () => {
  const { remote, add } = createWorld()
  await add(ANN)
  await remote.check(ANN, 'wiki')
  await remote.signOut(ANN.id, 'wiki')
  expect((await remote.upstreams.get(ANN.id, 'wiki')).status.connected).toBe(true)
})

test("signing out revokes at the vendor, and leaves a colleague's sign-in", async () => {
  const { remote, oidc, server, signIn } = await startProtected()
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (const person of [ADMIN, ANN]) await signIn(person)
  const live = () =>
    Promise.all(oidc.issued.access.map(async (it) => !!(await oidc.introspect(it))))
  expect(await live()).toEqual([true, true])
  await remote.signOut(ANN.id, 'wiki')
  expect(await live()).toEqual([true, false])
})

test('asking whether a sign-in can start registers one client, and no more as days pass', async () => {
  const { remote, oidc, server, clock } = await startProtected()
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, shared: true })
  for (let day = 0; day < 3; day++, clock.time += 25 * 3_600_000) {
    await (await remote.upstreams.get(ANN.id, 'wiki')).checkSignIn()
  }
  expect(oidc.counts.registered).toBe(1)
})

test("once anyone has signed in with a server's app, nobody takes it to another issuer", async () => {
  const { remote, oidc, server, signIn } = await startProtected()
  const other = await startOidc()
  onTestFinished(other.close)
  const app = { clientId: oidc.clientId, clientSecret: oidc.clientSecret }
  await remote.servers.add(ADMIN, { name: 'wiki', url: server.url, app, shared: true })
  await signIn(ADMIN)
  const start = () => remote.startSignIn(ANN.id, 'wiki', 'http://portal/')
  expect(await start()).toContain(oidc.url)

  const metadata = { resource: server.url, authorization_servers: [other.url] }
  server.controls.intercept = ({ url }) => url.includes('resource') && Response.json(metadata)
  await remote.servers.update(ADMIN, 'wiki', { headers: ['X-Team: blue'] })
  await expect(start()).rejects.toMatchObject({ code: 'ISSUER_MISMATCH' })
  await remote.servers.update(ADMIN, 'wiki', { app: { clientId: 'made-there' } })
  expect(await start()).toContain(other.url)
})
