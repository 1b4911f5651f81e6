import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { authorize } from '@workbench/fixtures/oidc'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { signIn, signInPage } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { answerProvider, button, heading } from './portal-world.ts'
import { asOwnIssuer, CALLBACK, startWorld, whoami } from './remote-world.ts'

const ADA = 'ada@example.com'
const subjectVia = async (agent, name) => (await agent.run(`${name}__whoami`)).result?.sub

describe('signing in to a remote server', () => {
  let world, owner, workbench
  beforeAll(async () => {
    world = await startWorld()
    ;({ owner, workbench } = world)
  })
  afterAll(() => world.close())

  async function addProtected(name, options) {
    const server = await world.protectedServer(options)
    await owner.add(name, server.url, { shared: true })
    return server
  }

  test.runIf(hasChromium())(
    'once serves two agents, across an expiry and a restart, and nobody else',
    { timeout: 90_000 },
    async () => {
      const { url, oidc } = await world.protectedServer({ accessTokenSeconds: 2 })
      await workbench.mustRun('server', 'add', 'notes', url)
      const first = await owner.agent()
      const link = await first.call('connect', { integration: 'notes' })
      const waiting = first.call('wait_for_connection', { connectionId: link.connectionId })

      const browser = await world.keep(launchChromium())
      const page = await browser.newPage()
      await signInPage(page, workbench)
      await page.goto(link.url)
      await button(page, 'Sign in').click()
      await answerProvider(page)
      await heading(page, 'notes is connected').waitFor()
      oidc.controls.accessTokenSeconds = 3600
      expect(await waiting).toEqual({ status: 'CONNECTED', account: 'default' })

      const second = await owner.agent('/mcp/notes', 'v1')
      const both = async () => [await subjectVia(first, 'notes'), await whoami(second)]
      expect(await both()).toEqual([ADA, ADA])

      const firstToken = oidc.issued.access[0]
      await expect.poll(() => oidc.introspect(firstToken)).toBeUndefined()
      expect(await both()).toEqual([ADA, ADA])
      expect(oidc.counts.refreshGrants).toBeGreaterThan(0)

      await workbench.stop()
      await oidc.endAccessTokens()
      await workbench.start()
      expect(await both()).toEqual([ADA, ADA])
      expect(oidc.counts).toMatchObject({ codeGrants: 1, revoked: 0 })
      const { tools } = await first.call('search_tools', { query: 'who is signed in' })
      expect(tools).toContainEqual(
        expect.objectContaining({ name: 'notes__whoami', connected: true }),
      )

      const other = await world.newPerson()
      expect(await (await other.agent()).run('notes__whoami')).toMatchObject({
        error: 'NOT_CONNECTED',
        reason: 'NOT_SIGNED_IN',
      })
      await expect(other.agent('/mcp/notes', 'v1')).rejects.toThrow(/needs a sign-in.*\/connect\//)
      await other.signIn('notes', { login: 'bo@example.com' })
      expect(await subjectVia(await other.agent(), 'notes')).toBe('bo@example.com')
      expect(await both()).toEqual([ADA, ADA])
      for (const token of [...oidc.issued.access, ...oidc.issued.refresh]) {
        expect(workbench.output()).not.toContain(token)
      }
    },
  )

  test('counts only in the browser of the person who began it, and once', async () => {
    await addProtected('mail')
    const other = await world.newPerson()
    const back = await authorize((await owner.start('mail')).body.url)

    const signedOut = await workbench.request('GET', back.pathname + back.search)
    expect(signedOut.headers.get('location')).toBe('/integrations?error=SIGNED_OUT')
    expect(await other.comeBack(back)).toBe('/integrations?error=OTHER_USER')
    for (const person of [owner, other]) {
      expect((await person.check('mail')).state).toBe('needs_sign_in')
    }
    expect(await owner.comeBack(back)).toBe('/integrations/mail?connected=default')
    expect((await owner.check('mail')).state).toBe('signed_in')
    expect(await owner.comeBack(back)).toBe('/integrations?error=BAD_STATE')
  })

  test("is not disturbed by an agent's connect, which registers a client only once", async () => {
    const { oidc } = await addProtected('chat')
    const agent = await owner.agent()
    for (const _ of [1, 2]) await agent.call('connect', { integration: 'chat' })
    expect(oidc.counts.registered).toBe(1)
    const { url } = (await owner.start('chat')).body
    await agent.call('connect', { integration: 'chat' })
    await owner.comeBack(await authorize(url))
    expect(await subjectVia(agent, 'chat')).toBe(ADA)
  })

  test('asks for the scope that a call was refused for', async () => {
    const { controls } = await addProtected('files')
    await owner.signIn('files')
    const agent = await owner.agent()
    expect((await agent.run('files__whoami')).result.scope).not.toContain('write')
    controls.requiredScope = 'write'
    expect(await agent.run('files__whoami')).toMatchObject({ reason: 'INSUFFICIENT_SCOPE' })
    const scopeAsked = async () =>
      new URL((await owner.start('files')).body.url).searchParams.get('scope')
    await expect.poll(scopeAsked).toContain('write')
    await owner.signIn('files')
    expect((await agent.run('files__whoami')).result.scope).toBe('read write')
  })

  test('ends for everyone with a new URL or a removal, and for one with signing out', async () => {
    const { url, requests } = await addProtected('wiki')
    const other = await world.newPerson()
    const states = () =>
      Promise.all([owner, other].map(async (it) => (await it.check('wiki')).state))
    const signBothIn = async () => {
      for (const person of [owner, other]) await person.signIn('wiki')
      expect(await states()).toEqual(['signed_in', 'signed_in'])
    }
    const change = (body) => owner.request('PATCH', '/api/servers/wiki', body)

    await signBothIn()
    await other.request('DELETE', '/api/servers/wiki/sign-in')
    await change({ url, headers: ['X-Team: blue-team'] })
    expect(await states()).toEqual(['signed_in', 'needs_sign_in'])
    expect(requests.at(-1).headers['x-team']).toBe('blue-team')

    await signBothIn()
    await other.request('DELETE', '/api/connections/wiki')
    expect(await states()).toEqual(['signed_in', 'needs_sign_in'])

    await signBothIn()
    const unfinished = await authorize((await owner.start('wiki')).body.url)
    await change({ url: `${url}?moved` })
    await change({ url })
    expect(await owner.comeBack(unfinished)).toBe('/integrations?error=BAD_STATE')
    expect(await states()).toEqual(['needs_sign_in', 'needs_sign_in'])
    expect(requests.at(-1).headers).not.toHaveProperty('x-team')

    await signBothIn()
    await workbench.mustRun('server', 'remove', 'wiki')
    await owner.add('wiki', url, { shared: true })
    expect(await states()).toEqual(['needs_sign_in', 'needs_sign_in'])
  })

  test('is refused for an issuer that misnames itself, until an admin pins it', async () => {
    const { controls, origin, url, oidc } = await addProtected('tenant')
    const metadata = await (await fetch(`${oidc.url}/.well-known/openid-configuration`)).json()
    controls.intercept = asOwnIssuer({ url, origin }, metadata)

    const { body } = await owner.start('tenant')
    expect(body).toMatchObject({ error: 'ISSUER_MISMATCH', expected: origin, found: oidc.url })
    await owner.request('PATCH', '/api/servers/tenant', { issuer: oidc.url })
    await owner.signIn('tenant')
    expect((await owner.check('tenant')).state).toBe('signed_in')
  })

  test('offers a client ID metadata document only under an https address', async () => {
    const path = '/api/auth/mcp/client.json'
    expect((await workbench.request('GET', path)).status).toBe(404)

    const site = 'https://workbench.example'
    const hosted = await world.keep(
      startWorkbench({ home: workbench.home, env: { SERVER_PUBLIC_URL: site } }),
    )
    expect((await hosted.request('GET', path)).body).toMatchObject({
      client_id: site + path,
      redirect_uris: [site + CALLBACK],
    })

    const { controls, oidc, url, origin } = await addProtected('modern')
    const metadata = await (await fetch(`${oidc.url}/.well-known/openid-configuration`)).json()
    const offered = { ...metadata, issuer: origin, client_id_metadata_document_supported: true }
    controls.intercept = asOwnIssuer({ url, origin }, offered)
    async function clientOf({ request }) {
      const { body } = await request('POST', '/api/servers/modern/sign-in', {})
      return new URL(body.url).searchParams.get('client_id')
    }
    expect(await clientOf(await signIn(hosted))).toBe(site + path)
    expect(oidc.counts.registered).toBe(0)
    expect(await clientOf(owner)).not.toContain(path)
    expect(oidc.counts.registered).toBe(1)
  })
})

test.runIf(hasPostgres())(
  'calls that race on two replicas cause one refresh',
  async () => {
    const cluster = await startPostgres()
    onTestFinished(() => cluster.close())
    const env = { DATABASE_URL: await cluster.createDatabase(), ENCRYPTION_KEY: 'ab'.repeat(32) }
    const world = await startWorld({ env })
    onTestFinished(() => world.close())
    const { url, oidc } = await world.protectedServer()
    await world.owner.add('notes', url, { shared: true })
    await world.owner.signIn('notes')

    const key = await world.owner.key()
    const calls = []
    for (const replica of [world.workbench, await world.keep(startWorkbench({ env }))]) {
      const gateway = await world.keep(connectAgent(`${replica.url}/mcp`, key))
      const relay = await world.keep(connectAgent(`${replica.url}/mcp/notes`, key, 'v1'))
      calls.push(
        () => subjectVia(gateway, 'notes'),
        () => whoami(relay),
      )
    }
    const race = () => Promise.all(Array.from({ length: 24 }, (_, index) => calls[index % 4]()))
    expect(await race()).toEqual(Array(24).fill(ADA))
    expect(oidc.counts.refreshGrants).toBe(0)

    await oidc.endAccessTokens()
    expect(await race()).toEqual(Array(24).fill(ADA))
    expect(oidc.counts).toMatchObject({ refreshGrants: 1, revoked: 0 })
  },
  90_000,
)
