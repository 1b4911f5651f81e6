import { expect, test } from 'vitest'
import { measureQuality } from './quality.ts'

test('discounts by rank, and gives nothing past fifth place or for a miss', () => {
  const queries = ['a', 'c', 'f', 'missing'].map((tool) => ({ query: 'any', tools: [tool] }))
  expect(measureQuality(queries, () => ['a', 'b', 'c', 'd', 'e', 'f'])).toEqual({
    ndcg: (1 + 0.5) / 4,
    first: 0.25,
    topFive: 0.5,
  })
})

test('of several right tools, the best placed counts', () => {
  const queries = [{ query: 'any', tools: ['c', 'a'] }]
  expect(measureQuality(queries, () => ['a', 'b', 'c']).first).toBe(1)
})
