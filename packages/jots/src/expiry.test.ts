import { temporaryStore } from '@workbench/store/testing'
import { expect, test } from 'vitest'
import { createJots, createVisits } from './index.ts'

const MINUTE = 60_000
const request = { userId: 'ann', name: 'a', mode: 'deploy', access: 'password', password: 'right' }

async function setUp() {
  const clock = { time: 0 }
  const now = () => clock.time
  const { jots: store, records } = await temporaryStore({ now })
  const shared = { store, isActive: async () => true, now }
  const jots = createJots({ ...shared, uploads: records('uploads'), baseUrl: '' })
  const visits = createVisits({ ...shared, passes: records('passes'), guesses: records('guesses') })
  await jots.write(request, [{ path: 'index.html', content: Buffer.from('hi') }])
  return { clock, jots, visits, jot: await visits.find('a') }
}

test('an upload URL lasts ten minutes, and keeps no password', async () => {
  const { clock, jots } = await setUp()
  const newToken = async () => (await jots.allowUpload(request)).uploadUrl.split('/').at(-1)
  const [first, second] = [await newToken(), await newToken()]
  clock.time = 10 * MINUTE - 1
  expect(JSON.stringify(await jots.takeUpload(first))).not.toContain('right')
  clock.time++
  await expect(jots.takeUpload(second)).rejects.toMatchObject({ code: 'UPLOAD_NOT_FOUND' })
})

test('a pass lasts an hour', async () => {
  const { clock, visits, jot } = await setUp()
  const pass = await visits.issuePass(jot)
  clock.time = 60 * MINUTE - 1
  expect(await visits.accepts(jot, pass)).toBe(true)
  clock.time++
  expect(await visits.accepts(jot, pass)).toBe(false)
})

test('a source that was shut out may try again after a minute', async () => {
  const { clock, visits, jot } = await setUp()
  await Promise.all(Array.from({ length: 10 }, () => visits.unlock(jot, 'wrong', 'here')))
  await expect(visits.unlock(jot, 'right', 'here')).rejects.toMatchObject({
    code: 'RATE_LIMITED',
    message: expect.stringContaining('10 wrong passwords'),
  })
  clock.time = MINUTE
  expect(await visits.accepts(jot, await visits.unlock(jot, 'right', 'here'))).toBe(true)
})

test('a hidden file that is already stored is not served', async () => {
  const store = (await temporaryStore()).jots
  const jot = {
    name: 'a',
    userId: 'ann',
    access: 'public',
    accessId: 'one',
    revision: 'one',
    fileCount: 2,
    size: 10,
    updatedAt: 0,
  }
  const put = ['.env', 'env'].map((path) => ({ path, content: Buffer.from('KEY=1') }))
  await store.save(jot, { put, remove: [] })
  const { read } = createVisits({ store })
  expect([await read(jot, '.env'), await read(jot, 'env')].map(Boolean)).toEqual([false, true])
})
