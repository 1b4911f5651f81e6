import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { authorizeUrl, register, requestPathOf, signInByHand, statusWith } from './agent-steps.ts'

let workbench
let owner
let other
let client_id

beforeAll(async () => {
  workbench = await startWorkbench()
  await workbench.mustRun('user', 'add', 'other@example.com')
  owner = await signIn(workbench)
  other = await signIn(workbench, 'other@example.com')
  client_id = (await register(workbench)).body.client_id
})
afterAll(() => workbench?.close())

const stopsWorking = (token) => expect.poll(() => statusWith(workbench, token)).toBe(401)

test('a person makes, lists and revokes their own keys, and never sees a hash', async () => {
  const fields = { name: 'CI', policy: { integrations: ['desk'] }, expiresAt: Date.now() + 1e8 }
  const { key, secret } = (await owner.request('POST', '/api/keys', fields)).body
  expect(key).toEqual({
    ...fields,
    id: expect.stringMatching(/^key_/),
    hint: secret.slice(0, 8),
    createdAt: expect.any(Number),
  })
  expect((await owner.request('GET', '/api/keys')).body).toEqual({ keys: [key] })
  expect((await other.request('GET', '/api/keys')).body).toEqual({ keys: [] })
  expect((await other.request('DELETE', `/api/keys/${key.id}`)).status).toBe(404)
  expect(await statusWith(workbench, secret)).toBe(200)
  await owner.request('DELETE', `/api/keys/${key.id}`)
  await stopsWorking(secret)
})

test('an expiry given in seconds is refused', async () => {
  const reply = await owner.request('POST', '/api/keys', { expiresAt: 1_900_000_000 })
  expect(reply).toMatchObject({ status: 400, text: expect.stringContaining('milliseconds') })
})

test('a person lists and revokes their own grants', async () => {
  const token = (await signInByHand(workbench, owner, { client_id })).body.access_token
  const [{ id }] = (await owner.request('GET', '/api/agents')).body.agents
  expect((await other.request('GET', '/api/agents')).body).toEqual({ agents: [] })
  expect((await other.request('DELETE', `/api/agents/${id}`)).status).toBe(404)
  expect(await statusWith(workbench, token)).toBe(200)
  await owner.request('DELETE', `/api/agents/${id}`)
  await stopsWorking(token)
})

test('no key can give consent or manage agents, but it can read the configuration', async () => {
  const key = await workbench.createKey()
  const request = await requestPathOf(authorizeUrl(workbench, { client_id }))
  for (const [method, path, body] of [
    ['GET', request],
    ['POST', request, { approve: true }],
    ['GET', '/api/agents'],
    ['DELETE', '/api/agents/grant_0'],
    ['GET', '/api/keys'],
    ['POST', '/api/keys', {}],
    ['DELETE', '/api/keys/key_0'],
  ]) {
    expect((await workbench.request(method, path, { key, body })).status, path).toBe(403)
  }
  expect(await statusWith(workbench, key, '/api/agent-config')).toBe(200)
})

test('the API, the command and the start-up line give the same configuration', async () => {
  const { clients } = (await owner.request('GET', '/api/agent-config')).body
  expect(clients.map(({ id }) => id)).toEqual([
    'claude-code',
    'codex',
    'cursor',
    'vscode',
    'gemini',
  ])
  const [claude, codex] = clients
  expect(claude.text).toContain(` ${workbench.url}/mcp`)
  expect(workbench.output()).toContain(claude.text)
  expect(await workbench.mustRun('agent-config', 'codex')).toBe(codex.text)
  expect(await workbench.mustRun('agent-config', 'codex', '--with-key')).toBe(codex.textWithKey)
  const unknown = await workbench.cli('agent-config', 'emacs')
  expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining('claude-code, codex') })
})
