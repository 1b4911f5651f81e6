import { createRefresher } from '@workbench/auth-oauth'
import { createCache, memoryLeases, memoryRecords } from '@workbench/common'
import { connectAgent } from '@workbench/fixtures/agent'
import { afterAll, beforeEach, expect, test, vi } from 'vitest'
import { CALLBACK, consent, hosted, queryOf, signIn, startProtected } from '../test/world.ts'
import { recordsStore } from './index.ts'

const { oidc, server, close } = await startProtected()
const { url } = server
afterAll(close)

const HOUR = 3_600_000
let time: number
let reads: number
/** A new instance over the shared records, as another process would make. */
let instance: (options?: object) => ReturnType<typeof hosted>

beforeEach(() => {
  time = Date.now()
  reads = 0
  Object.assign(oidc.controls, { beforeToken: undefined, tokenFailure: undefined })
  const now = () => time
  const kinds = {}
  const records = (kind) => {
    kinds[kind] ??= memoryRecords({ now })
    return { ...kinds[kind], get: (id) => ++reads && kinds[kind].get(id) }
  }
  const leases = memoryLeases()
  instance = ({ owner = 'ada', cache, ...options } = {}) =>
    hosted({ store: recordsStore({ records, leases, owner, cache }), now, ...options })
})

async function whoami(token) {
  const agent = await connectAgent(url, token)
  return agent.call('whoami').finally(agent.close)
}

/** Holds the provider's next token request until `release`. */
function holdTokens() {
  const gate = {}
  gate.reached = new Promise((reached) => {
    oidc.controls.beforeToken = () =>
      new Promise((release) => {
        gate.release = release
        oidc.controls.beforeToken = undefined
        reached()
      })
  })
  return gate
}

test('each step can land on another process, and only the owner is signed in', async () => {
  const onChange = vi.fn()
  const started = await instance().start('notes', url)
  expect(started).toMatchObject({ server: 'notes', state: 'waiting' })
  expect(await instance().progress(started.id)).toEqual(started)
  const answer = await consent(started)

  const bob = instance({ owner: 'bob' })
  await expect(bob.finish(answer)).rejects.toMatchObject({ code: 'BAD_STATE' })
  expect(await bob.progress(started.id)).toBeUndefined()

  expect(await instance({ onChange }).finish(answer)).toEqual({ ...started, state: 'done' })
  await expect(instance().finish(answer)).rejects.toMatchObject({ code: 'BAD_STATE' })
  expect(onChange.mock.calls).toEqual([['notes']])
  expect(await whoami(await instance().token('notes'))).toMatchObject({ sub: 'ada@example.com' })
  await expect(bob.token('notes')).rejects.toMatchObject({ code: 'NOT_SIGNED_IN' })
  expect(await instance().get('notes')).toMatchObject({
    url,
    resource: url,
    issuer: oidc.url,
    tokenUrl: oidc.tokenUrl,
    authMethod: 'none',
    redirectUri: CALLBACK,
    expiresAt: time + HOUR,
    at: time,
    dead: false,
  })
})

test('a sign-in counts only at its own URL', async () => {
  const signIns = instance()
  await signIn(signIns, 'notes', url)
  const token = await signIns.token('notes', url)
  expect(await signIns.status('notes', url)).toEqual({ signedIn: true, dead: false, at: time })
  expect(await signIns.signedIn('notes', `${url}/other`)).toBe(false)
  const refusal = { code: 'NOT_SIGNED_IN' }
  await expect(signIns.token('notes', `${url}/other`)).rejects.toMatchObject(refusal)
  await expect(signIns.renew('notes', token, `${url}/other`)).rejects.toMatchObject(refusal)
})

test('processes that race for a rotating token refresh once, and none fails', async () => {
  await signIn(instance(), 'notes', url)
  const old = await instance().token('notes')
  const before = oidc.counts.tokenRequests
  time += HOUR
  const tokens = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      n % 2 ? instance().token('notes') : instance().renew('notes', old),
    ),
  )
  expect(new Set(tokens)).toEqual(new Set([oidc.issued.access.at(-1)]))
  expect(tokens[0]).not.toBe(old)
  expect(oidc.counts.tokenRequests).toBe(before + 1)
  expect(await whoami(await instance().renew('notes', tokens[0]))).toHaveProperty('sub')
})

test('with a cache, a token costs no read, and a stale entry is put right', async () => {
  const cache = createCache({ ttlMs: HOUR })
  await signIn(instance({ cache }), 'notes', url)
  const old = await instance({ cache }).token('notes')
  reads = 0
  await instance({ cache }).token('notes')
  expect(reads).toBe(0)
  await instance().token('notes')
  expect(reads).toBe(1)

  const renewed = await instance().renew('notes', old)
  expect(await instance({ cache }).renew('notes', old)).toBe(renewed)
  expect(await instance({ cache }).token('notes')).toBe(renewed)
  await instance({ cache }).signOut('notes')
  await expect(instance({ cache }).token('notes')).rejects.toMatchObject({ code: 'NOT_SIGNED_IN' })
})

test('an outage keeps the sign-in, and a revocation ends it, saying where to go', async () => {
  const signIns = instance({ signInUrl: (name) => `https://host.example/${name}` })
  await signIn(signIns, 'notes', url)
  time += HOUR
  oidc.controls.tokenFailure = 503
  await expect(signIns.token('notes')).rejects.toMatchObject({ code: 'UPSTREAM_ERROR' })
  oidc.controls.tokenFailure = undefined
  const token = await signIns.token('notes')

  await oidc.endRefreshTokens()
  await expect(signIns.renew('notes', token)).rejects.toMatchObject({
    code: 'EXPIRED',
    message: expect.stringContaining('Sign in again at https://host.example/notes'),
  })
  expect(await signIns.status('notes', url)).toMatchObject({ signedIn: true, dead: true })
  await signIn(signIns, 'notes', url)
  expect(await signIns.status('notes', url)).toMatchObject({ dead: false })
})

test('a rejection kills the sign-in unless it has moved on', async () => {
  const signIns = instance()
  await signIn(signIns, 'notes', url)
  const old = await signIns.token('notes')
  const renewed = await signIns.renew('notes', old)
  await signIns.rejected('notes', old)
  expect(await signIns.token('notes')).toBe(renewed)
  await signIns.rejected('notes', renewed)
  await expect(signIns.token('notes')).rejects.toMatchObject({ code: 'EXPIRED' })
  expect(await signIns.signedIn('notes', url)).toBe(true)
})

test('a step-up keeps the scope that is held', async () => {
  const signIns = instance()
  await signIn(signIns, 'notes', url)
  expect((await whoami(await signIns.token('notes'))).scope).toBe('read')
  const challenge = 'Bearer error="insufficient_scope", scope="write"'
  const started = await signIns.start('notes', url, undefined, { challenge })
  expect(queryOf(started).scope).toBe('read write offline_access')
  await signIns.finish(await consent(started))
  expect((await whoami(await signIns.token('notes'))).scope).toBe('read write')
})

test('a rename waits for a refresh, and moves its result', async () => {
  await signIn(instance(), 'notes', url)
  const gate = holdTokens()
  const renewal = instance().renew('notes', await instance().token('notes'))
  await gate.reached
  const renaming = instance().rename('notes', 'wiki')
  gate.release()
  const [renewed] = await Promise.all([renewal, renaming])
  expect(await instance().get('notes')).toBeUndefined()
  expect(await instance().token('wiki')).toBe(renewed)
})

test('signOut tells the listener and forget does not', async () => {
  const onChange = vi.fn()
  for (const name of ['a', 'b']) await signIn(instance(), name, url)
  await instance({ onChange }).signOut('a')
  await instance({ onChange }).forget('b')
  expect(onChange.mock.calls).toEqual([['a']])
  expect([await instance().get('a'), await instance().get('b')]).toEqual([undefined, undefined])
})

test('a sign-out beats a refresh or a callback that is under way', async () => {
  await signIn(instance(), 'notes', url)
  let gate = holdTokens()
  const renewal = instance().renew('notes', await instance().token('notes'))
  await gate.reached
  await instance().signOut('notes')
  gate.release()
  await expect(renewal).rejects.toMatchObject({ code: 'NOT_SIGNED_IN' })

  gate = holdTokens()
  const finishing = signIn(instance(), 'notes', url)
  await gate.reached
  await instance().signOut('notes')
  gate.release()
  expect((await finishing).state).toBe('canceled')
  expect(await instance().get('notes')).toBeUndefined()
})

test.each([
  ['is canceled', (started) => instance().cancel(started.id), { state: 'canceled' }],
  ['is started again', () => instance().start('notes', url), { state: 'canceled' }],
  ['runs out', () => (time += 600_000), { state: 'failed', error: { code: 'TIMED_OUT' } }],
])('a sign-in that %s takes no callback', async (_, interrupt, outcome) => {
  const started = await instance().start('notes', url)
  const answer = await consent(started)
  await interrupt(started)
  await expect(instance().finish(answer)).rejects.toMatchObject({ code: 'BAD_STATE' })
  expect(await instance().progress(started.id)).toMatchObject(outcome)
})

test('a refused consent fails, and leaves the earlier sign-in', async () => {
  const signIns = instance()
  await signIn(signIns, 'notes', url)
  const token = await signIns.token('notes')
  const started = await signIns.start('notes', url)
  await signIns.finish(await consent(started, { refuse: true }))
  expect((await signIns.progress(started.id)).error.code).toBe('CONSENT_REFUSED')
  expect(await signIns.token('notes')).toBe(token)
})

test('a refresh that was cut short shows as expired, and its token is not sent again', async () => {
  await signIn(instance(), 'notes', url)
  const before = oidc.counts.tokenRequests
  time += HOUR
  const gate = holdTokens()
  const cutShort = instance().token('notes')
  await gate.reached
  // With leases of its own, this one is like a process that outlived the other's lease.
  const next = instance({ refresher: createRefresher({ leases: memoryLeases(), now: () => time }) })
  await expect(next.token('notes')).rejects.toMatchObject({ code: 'EXPIRED' })
  expect(await next.status('notes', url)).toMatchObject({ signedIn: true, dead: true })
  expect(oidc.counts.tokenRequests).toBe(before + 1)
  gate.release()
  await cutShort
})
