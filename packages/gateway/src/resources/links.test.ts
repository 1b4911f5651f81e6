import { memoryRecords } from '@workbench/common'
import { expect, test } from 'vitest'
import { createLinkMemory } from './links.ts'

test('a link that is given again counts among the latest', async () => {
  const links = createLinkMemory(memoryRecords())
  const uris = Array.from({ length: 500 }, (_, index) => `page://${index}`)
  for (const given of [uris, ['page://0'], ['page://new']])
    await links.remember('ana', 'wiki', given)
  const servers = ['page://0', 'page://1'].map((uri) => links.serverOf('ana', uri))
  expect(await Promise.all(servers)).toEqual(['wiki', undefined])
})
