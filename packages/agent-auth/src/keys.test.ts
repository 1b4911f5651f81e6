import { temporaryStore } from '@workbench/store/testing'
import { expect, test } from 'vitest'
import { createKeys } from './index.ts'

test('a key is found by its id or itself, even when it has expired', async () => {
  let time = 0
  const keys = createKeys({ store: (await temporaryStore()).keys, now: () => time })
  const { key, secret } = await keys.create({ userId: 'ann', expiresAt: 10 })
  time = 10
  expect(await keys.verify(secret)).toBeUndefined()
  for (const text of [key.id, `${secret}\r\n`]) expect(await keys.find(text)).toEqual(key)
  await expect(keys.find(`${secret}x`)).rejects.toMatchObject({ code: 'KEY_NOT_FOUND' })
})

test.each([
  [1_900_000_000, 'in the future, in milliseconds'],
  [Number.NaN, 'in the future'],
  [1_900_000_000_000_000, 'too far off'],
])('an expiry of %d is refused', async (expiresAt, cause) => {
  const keys = createKeys({ store: (await temporaryStore()).keys })
  await expect(keys.create({ userId: 'ann', expiresAt })).rejects.toThrow(cause)
})
