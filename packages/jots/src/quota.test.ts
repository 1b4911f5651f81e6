import { temporaryStore } from '@workbench/store/testing'
import { expect, test } from 'vitest'
import { createJots } from './index.ts'

const MIB = 2 ** 20
const refusal = (limit) => ({ code: 'JOT_QUOTA_REACHED', message: expect.stringContaining(limit) })

/** Ann has `count` jots of `size` bytes each, named from "0". */
async function setUp(count, size) {
  const { jots: store, records } = await temporaryStore()
  const fields = { userId: 'ann', access: 'private', accessId: 'first', revision: 'first' }
  for (let index = 0; index < count; index++) {
    const jot = { ...fields, name: String(index), fileCount: 0, size, updatedAt: 0 }
    await store.save(jot, { put: [], remove: [] })
  }
  const jots = createJots({ store, uploads: records('uploads'), baseUrl: '' })
  const deploy = (userId, name, bytes = 1) =>
    jots.write({ userId, name, mode: 'deploy' }, [
      { path: 'index.html', content: Buffer.alloc(bytes) },
    ])
  return { jots, deploy }
}

test('a user may keep 1,000 jots, and go on changing them', async () => {
  const { jots, deploy } = await setUp(999, 1)
  await deploy('ann', 'last')
  await expect(deploy('ann', 'more')).rejects.toMatchObject(refusal('1,000 jots'))
  await deploy('ann', 'last', 2)
  await deploy('bob', 'his')
  await jots.delete('ann', '0')
  expect((await deploy('ann', 'more')).size).toBe(1)
})

test('a user may keep 500 MiB', async () => {
  const { deploy } = await setUp(499, MIB)
  await expect(deploy('ann', 'last', MIB + 1)).rejects.toMatchObject(refusal('500 MiB'))
  await deploy('ann', 'last', MIB)
  await expect(deploy('ann', '0', MIB + 1)).rejects.toMatchObject(refusal('500 MiB'))
})

test('a user who is over the quota may still shrink a jot', async () => {
  const { deploy } = await setUp(600, MIB)
  expect((await deploy('ann', '0')).size).toBe(1)
})
