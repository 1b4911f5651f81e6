import { memoryRecords } from '@workbench/common'
import { createCeiling, READ_ONLY } from '@workbench/policy'
import { expect, test, vi } from 'vitest'
import { setUp } from '../test/server.ts'
import { createIdentify, createKeys } from './index.ts'

async function following() {
  const server = await setUp()
  const { oauth, now, clock } = server
  const keys = createKeys({ store: server.store.keys, now })
  const ceiling = createCeiling({ records: memoryRecords({ now }), now })
  const activeUser = vi.fn(async () => ({ email: 'ann@example.com' }))
  const changed = new Set()
  const changes = { unchangedSince: (userId) => !changed.has(userId) }
  const identify = createIdentify({ keys, oauth, now, ceiling, activeUser, changes })
  const { key, secret } = await keys.create({ userId: 'ann', expiresAt: now() + 60_000 })
  const after = (ms, token = secret) => {
    clock.time += ms
    return identify(token, '/mcp')
  }
  await after(0)
  return { ...server, keys, key, ceiling, activeUser, changed, after }
}

test('an unchanged key is not read again, and still expires on time', async () => {
  const { after, activeUser } = await following()
  expect(await after(59_999)).toMatchObject({ userId: 'ann' })
  expect(activeUser).toHaveBeenCalledOnce()
  expect(await after(1)).toBeUndefined()
})

test("a revoked key stops once the feed shows its user's change", async () => {
  const { after, keys, key, changed } = await following()
  await keys.revoke(key.id, 'ann')
  expect(await after(1000)).toBeDefined()
  changed.add('ann')
  expect(await after(0)).toBeUndefined()
})

test('a new ceiling binds a key that is not read again', async () => {
  const { after, ceiling } = await following()
  await ceiling.set(READ_ONLY)
  expect((await after(1000)).policy).toEqual({ ceiling: READ_ONLY })
})

test('an access token expires on time', async () => {
  const { after, register } = await following()
  const { access_token, expires_in } = await (await register({ client_name: 'App' })).signIn()
  expect(await after(expires_in * 1000 - 1000, access_token)).toBeDefined()
  expect(await after(1000, access_token)).toBeUndefined()
})
