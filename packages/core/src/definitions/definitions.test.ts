import { expect, test, vi } from 'vitest'
import { testDefinitions } from '../../test/world.ts'

test('finds what another process has just added, without a query for each wrong name', async () => {
  let time = 0
  const rows = []
  const list = vi.fn(async (owner) => (owner === 'everyone' ? [...rows] : []))
  const definitions = testDefinitions({ store: { list }, now: () => time })
  definitions.register({ kind: 'k', describe: () => ({ version: '1', auth: { type: 'none' } }) })
  expect(await definitions.get('ann', 'new')).toBeUndefined()

  rows.push({ id: 'def_1', name: 'new', kind: 'k', owner: 'everyone', revision: '1' })
  time += 50
  expect(await definitions.list('ann')).toEqual([])
  expect(await definitions.get('ann', 'new')).toMatchObject({ id: 'def_1' })

  list.mockClear()
  for (let n = 0; n < 100; n++) await definitions.get('ann', `wrong${n}`)
  expect(list).not.toHaveBeenCalled()
})
