import { expect, test } from 'vitest'
import { tabRefusal } from './limits.ts'

test.each([
  ["an agent's tenth tab", 9, 9, true, undefined],
  ["an agent's eleventh", 10, 10, true, 'TAB_LIMIT'],
  ["an agent's second, among 19", 19, 1, true, undefined],
  ["an agent's second, among 20", 20, 1, true, 'TAB_LIMIT'],
  ["an agent's first, among 29", 29, 0, true, undefined],
  ["a login's popup, among 29", 29, 1, false, undefined],
  ['any tab, among 30', 30, 0, true, 'TAB_LIMIT'],
])('%s', (_, open, own, isAgent, code) => {
  const pages = new Set(Array.from({ length: open }, () => ({})))
  expect(tabRefusal(pages, own, isAgent)?.code).toBe(code)
})
