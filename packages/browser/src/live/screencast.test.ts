import { expect, test, vi } from 'vitest'
import { newestOnly } from './screencast.ts'

test('a slow reader gets the newest frame, and misses those between', async () => {
  const sent = []
  let finish
  const send = newestOnly((frame) => {
    sent.push(frame)
    return new Promise((resolve) => {
      finish = resolve
    })
  })
  for (const frame of [1, 2, 3, 4]) void send(frame)
  expect(sent).toEqual([1])
  finish()
  await vi.waitFor(() => expect(sent).toEqual([1, 4]))
})
