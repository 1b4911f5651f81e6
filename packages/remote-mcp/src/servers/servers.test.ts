import { MAX_DEFINITIONS } from '@workbench/core'
import { expect, test } from 'vitest'
import { ADMIN, ANN, createWorld } from '../../test/world.ts'
import { createFetches } from './addresses.ts'

test('tidies what people type', async () => {
  const typed = {
    name: ' Team_Wiki ',
    url: ' HTTPS://Wiki.Example/mcp#top\n',
    headers: ['', ' X-Key :  a\u00a0b:c '],
    app: { clientId: ' id ', clientSecret: ' ' },
  }
  const { name, spec } = await (await createWorld()).add(ANN, typed)
  expect({ name, ...spec }).toMatchObject({
    name: 'team_wiki',
    url: 'https://wiki.example/mcp',
    headers: { 'x-key': 'a b:c' },
    app: { clientId: 'id' },
  })
})

test.each([
  ['wiki.example/mcp', 'https://wiki.example/mcp'],
  ['WIKI.Example:8443', 'https://wiki.example:8443/'],
  ['//wiki.example/mcp/', 'https://wiki.example/mcp/'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['LOCALHOST:3000/sse.', 'http://localhost:3000/sse'],
  ['127.0.0.1:3000/mcp', 'http://127.0.0.1:3000/mcp'],
  ['[::1]:3000/mcp', 'http://[::1]:3000/mcp'],
  ['"https://wiki.example/mcp?key=aB",', 'https://wiki.example/mcp?key=aB'],
  ['“wiki.example/mcp”', 'https://wiki.example/mcp'],
  ['<https://wiki.example/mcp>.', 'https://wiki.example/mcp'],
  ['(`https://wiki.example/mcp`)', 'https://wiki.example/mcp'],
  ['[the wiki](https://wiki.example/mcp)', 'https://wiki.example/mcp'],
  ['\ufeffhttps://wiki.example/mcp.\u200b', 'https://wiki.example/mcp'],
])('reads the address %s', async (url, stored) => {
  expect((await (await createWorld()).add(ADMIN, { url })).spec.url).toBe(stored)
})

test.each([
  ...['', 'a__b', 'a_', '-a', 'a.b', 'a/b', 'é', 'a'.repeat(33)].map((name) => [{ name }, 'name']),
  ...['hunter2', 'npx hunter2.js', 'ws://wiki.example', '/mcp'].map((url) => [{ url }, 'in full']),
  [{ url: 'wiki:8080/hunter2' }, 'http:// or https://'],
  [{ url: '10.0.0.5/hunter2' }, 'http:// or https://'],
  [{ url: 'https://wiki.example/mcp?key=hunter2.' }, 'punctuation'],
  [{ url: 'https://ann:hunter2@wiki.example' }, 'user name or password'],
  [{ url: `https://wiki.example/${'a'.repeat(2000)}` }, 'limit of 2000'],
  [{ headers: ['Bearer hunter2'] }, 'Write header 1 as'],
  [{ headers: ['A: hunter2\r\nB: c'] }, 'line break'],
  [{ headers: ['A: hunter2…'] }, 'outside printable ASCII'],
  [{ headers: ['A: hunter2', 'a: 2'] }, 'given twice'],
  [{ headers: ['Host: hunter2'] }, 'set by workbench'],
  [{ headers: ['Mcp-Session-Id: hunter2'] }, 'set by workbench'],
  [{ headers: Array.from({ length: 21 }, (_, index) => `h${index}: 1`) }, 'at most 20'],
  [{ app: { clientId: '', clientSecret: 'hunter2' } }, 'client ID'],
])('refuses %j, and quotes no secret', async (fields, cause) => {
  const error = await (await createWorld()).add(ANN, fields).catch((error) => error)
  expect(error).toMatchObject({
    code: 'name' in fields ? 'INVALID_NAME' : 'INVALID_SERVER',
    message: expect.stringContaining(cause),
  })
  expect(error.message).not.toContain('hunter2')
})

test.each([
  [{ url: 'https://intranet.example/' }, 'private'],
  [{ url: 'https://[::ffff:10.0.0.5]/' }, 'private'],
  [{ url: 'http://2130706433/' }, 'loopback'],
  [{ url: 'http://allowed.example/', headers: ['A: b'] }, 'plain-http'],
  [{ url: 'http://wiki.example/', app: { clientId: 'id' } }, 'plain-http'],
])('refuses %j from a member, and takes it from an admin', async (fields, reason) => {
  const { add } = await createWorld()
  await expect(add(ANN, fields)).rejects.toMatchObject({ details: { reason } })
  expect(await add(ADMIN, fields)).toMatchObject({ owner: { user: ADMIN.id } })
})

test.each(['http://allowed.example/', 'https://both.example/'])(
  'takes %s from a member',
  async (url) => {
    expect(await (await createWorld()).add(ANN, { url })).toMatchObject({ spec: { url } })
  },
)

test.each([
  ['https://a.example/', false, 'https://b.example/', true],
  ['https://a.example/', false, 'http://127.0.0.1:8/', true],
  ['http://a.example/', false, 'http://a.example/', false],
  ['https://a.example/', true, 'http://a.example/', false],
  ['http://a.example/', true, 'http://b.example/', false],
  ['http://a.example/', true, 'http://a.example:8/', true],
])('a credential of %s (by an admin: %s) may go to %s: %s', async (url, byAdmin, target, goes) => {
  const { egress, sent } = await createWorld()
  await createFetches(egress)({ spec: { url }, trust: byAdmin ? 'operator' : 'member' })
    .encrypted(target, {})
    .catch(() => {})
  expect(sent).toEqual(goes ? [target] : [])
})

test('only an admin pins an issuer', async () => {
  const { add } = await createWorld()
  const pinned = { issuer: 'https://id.example' }
  await expect(add(ANN, pinned)).rejects.toMatchObject({ code: 'NOT_ALLOWED' })
  expect(await add(ADMIN, pinned)).toMatchObject({ spec: pinned })
})

test('a change keeps the secrets, unless it names a new client or URL', async () => {
  const { add, remote } = await createWorld()
  const app = { clientId: 'id', clientSecret: 'hunter2' }
  await add(ADMIN, { headers: ['A: b'], app, issuer: 'https://id.example' })
  const change = async (fields) => (await remote.servers.update(ADMIN, 'wiki', fields)).spec
  expect(await change({ app: { clientId: 'id' } })).toMatchObject({ headers: { a: 'b' }, app })
  expect((await change({ app: { clientId: 'new' } })).app).toEqual({ clientId: 'new' })
  const { headers, app: left, issuer } = await change({ url: 'https://other.example/' })
  expect([headers, left, issuer]).toEqual([{}, undefined, undefined])
})

test("one person's limit leaves others theirs", async () => {
  const { add } = await createWorld()
  for (let index = 0; index < MAX_DEFINITIONS; index++) await add(ANN, { name: `s${index}` })
  await expect(add(ANN)).rejects.toMatchObject({ code: 'TOO_MANY_INTEGRATIONS' })
  expect(await add(ADMIN, { shared: true })).toMatchObject({ name: 'wiki' })
})

test.each([
  '$TOKEN',
  '$api_key',
  '$apiKey',
  '$GH_PAT2',
  '$GH',
  '$N8N_API_KEY',
  '$X_API_KEY',
  '$_TOKEN',
  '$context7_key',
  '%S3_TOKEN%',
  `\${TOKEN}`,
  `\${env:TOKEN}`,
  `\${input:github-token}`,
  `\${{ secrets.KEY }}`,
  '%TOKEN%',
  '%DB_KEY%',
  '{env:TOKEN}',
  '{file:~/.secrets/key}',
  '$env:TOKEN',
])('the variable %s is refused wherever it is typed', async (variable) => {
  const { add } = await createWorld()
  for (const fields of [
    { headers: [`Authorization: Bearer ${variable}`] },
    { headers: [`X-Key: sk-${variable}`] },
    { url: `https://wiki.example/mcp?key=${variable}&a=1` },
    { url: `https://wiki.example/${variable}/mcp` },
    { app: { clientId: 'app', clientSecret: variable } },
  ]) {
    await expect(add(ANN, fields)).rejects.toThrow(`holds the variable ${variable},`)
  }
})

test('what a shell leaves of an unset variable, or did not run, is refused', async () => {
  const { add } = await createWorld()
  await expect(add(ANN, { headers: ['Authorization: Bearer '] })).rejects.toThrow('it is not set')
  await expect(add(ANN, { headers: ['X-Key: $(gh auth token)'] })).rejects.toThrow('$(gh …),')
})

test.each([
  'pa$$word',
  'Tr0ub4dor$HORSE',
  '$2b$10$N9qo8uLOickgx2ZMRZoMye',
  '$aact_YTU5YTE0M2M2N2I4MTliNzk0YTI5N2U5MzdjNWZm',
  '$argon2id$v=19$m=65536',
  'x7${9k',
  '100%sure%ok',
])('the literal secret %s is stored as it is', async (secret) => {
  const { spec } = await (await createWorld()).add(ANN, { headers: [`X-Key: ${secret}`] })
  expect(spec.headers).toEqual({ 'x-key': secret })
})

test("a URL's escapes and OData's parameters are no variables", async () => {
  const url = 'https://wiki.example/%C3%A9t%C3%A9/%DEad%20x/mcp?$filter=a&q=%E2%82%AC'
  expect(await (await createWorld()).add(ANN, { url })).toMatchObject({ spec: { url } })
})
