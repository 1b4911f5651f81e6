import { hashToken, memoryRecords } from '@workbench/common'
import { READ_ONLY } from '@workbench/policy'
import { expect, test } from 'vitest'
import { createAccessTokens } from './access-tokens.ts'

function setUp() {
  const world = { time: 0, caller: { userId: 'ann', agent: { id: 'key_1' }, policy: {} } }
  const now = () => world.time
  const stored = memoryRecords({ now })
  const options = { records: () => stored, callerOf: async () => world.caller, now }
  return { world, stored, tokens: createAccessTokens(options, { kind: 'test', prefix: 'wbc_' }) }
}

test('a token lasts 15 minutes, and only its hash is stored', async () => {
  const { world, stored, tokens } = setUp()
  const { token, expiresAt } = await tokens.issue(world.caller, ['desk'])
  expect(expiresAt).toBe(900_000)
  expect(await stored.get(hashToken(token))).toEqual({
    userId: 'ann',
    agentId: 'key_1',
    scope: ['desk'],
  })
  world.time = 899_999
  expect((await tokens.verify(token)).scope).toEqual(['desk'])
  world.time = 900_000
  expect(await tokens.verify(token)).toBeUndefined()
})

test('a token has the policy that its agent has now', async () => {
  const { world, tokens } = setUp()
  const { token } = await tokens.issue(world.caller, [])
  world.caller = { ...world.caller, policy: READ_ONLY }
  expect((await tokens.verify(token)).caller.policy).toEqual(READ_ONLY)
})
