import { memoryRecords } from '@workbench/common'
import { expect, test } from 'vitest'
import { createPendingSignIns } from './index.ts'

test('a state is good once, for its own user, until it expires', async () => {
  let time = 0
  const now = () => time
  const pending = createPendingSignIns({ records: memoryRecords({ now }), ttlMs: 1000, now })
  const claim = (state, user) => pending.claim(state, user).catch((error) => error.code)
  await pending.add('first', { userId: 'ada' })
  await pending.add('second', { userId: 'ada' })

  expect(await claim('first', 'bob')).toBe('OTHER_USER')
  const racing = await Promise.all([claim('first', 'ada'), claim('first', 'ada')])
  expect(racing).toEqual([{ userId: 'ada' }, 'BAD_STATE'])
  time = 1000
  expect(await claim('second', 'ada')).toBe('BAD_STATE')
})
