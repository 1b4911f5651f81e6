import { READ_ONLY } from '@workbench/policy'
import { expect, test } from 'vitest'
import { ISSUER, setUp } from '../test/server.ts'
import { createIdentify, createKeys } from './index.ts'

async function withAgents() {
  const server = await setUp()
  const { oauth, now } = server
  const keys = createKeys({ store: server.store.keys, now })
  const users = new Map([['ann', { email: 'ann@example.com' }]])
  const identify = createIdentify({ keys, oauth, now, activeUser: async (id) => users.get(id) })
  return { ...server, keys, users, identify, app: await server.register({ client_name: 'App' }) }
}

const PATHS = [
  '/mcp',
  '/mcp/notes',
  '/mcp/notes2',
  '/mcp/notes/x',
  '/rest/desk',
  '/api/connections',
]

test.each([
  [undefined, PATHS],
  [ISSUER, PATHS],
  ['http://127.0.0.1:4747/mcp?expose=desk', PATHS],
  [`${ISSUER}/mcp/notes`, ['/mcp/notes']],
])('a token for %s opens %j', async (resource, expected) => {
  const { app, identify } = await withAgents()
  const { access_token } = await app.signIn({ resource })
  const opened = []
  for (const path of PATHS) if (await identify(access_token, path)) opened.push(path)
  expect(opened).toEqual(expected)
})

test("an access token carries its grant's name and policy, and a refresh token nothing", async () => {
  const { app, identify, oauth, now } = await withAgents()
  const tokens = await app.signIn({}, READ_ONLY)
  expect(await identify(tokens.refresh_token, '/mcp')).toBeUndefined()
  expect(await identify(tokens.access_token, '/mcp')).toEqual({
    userId: 'ann',
    email: 'ann@example.com',
    agent: { id: expect.stringMatching(/^grant_/), name: 'App' },
    policy: READ_ONLY,
  })
  expect(await oauth.grants.list('ann')).toMatchObject([{ lastUsedAt: now() }])
})

test.each([
  ['a revoked key', 'key', ({ keys }, id) => keys.revoke(id, 'ann')],
  ['an expired key', 'key', ({ clock, now }) => Object.assign(clock, { time: now() + 10_000 })],
  ['a revoked grant', 'grant', ({ oauth }, id) => oauth.grants.revoke(id, 'ann')],
  ["a suspended user's grant", 'grant', ({ users }) => users.clear()],
])('%s stops working within a second', async (_name, kind, end) => {
  const server = await withAgents()
  const { app, keys, identify, clock, now } = server
  const token =
    kind === 'key'
      ? (await keys.create({ userId: 'ann', expiresAt: now() + 10_000 })).secret
      : (await app.signIn()).access_token
  const { agent } = await identify(token, '/mcp')
  await end(server, agent.id)
  clock.time += 999
  expect(await identify(token, '/mcp')).toBeUndefined()
})
