import { expect, test } from 'vitest'
import { select } from './select.ts'

const value = {
  items: [
    { id: 1, user: { name: 'a', age: 2 }, 'http.status': 200 },
    { id: 2, user: null },
  ],
  nextCursor: 'c',
}

test.each([
  [['items.id', 'nextCursor'], { items: [{ id: 1 }, { id: 2 }], nextCursor: 'c' }],
  [['items[].user.name'], { items: [{ user: { name: 'a' } }, { user: null }] }],
  [['items.http.status'], { items: [{ 'http.status': 200 }, {}] }],
  [['items.user.name', 'items'], { items: value.items }],
  [['missing', '__proto__.x', 'constructor'], {}],
])('%j', (paths, expected) => {
  expect(select(value, paths)).toEqual(expected)
})
