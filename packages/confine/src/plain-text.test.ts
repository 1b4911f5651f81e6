import { expect, test } from 'vitest'
import { plainText } from './plain-text.ts'

test.each([
  ['\x1b[1;31mred\x1b[0m\r\n\tnext', 'red\n\tnext'],
  ['\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07', 'link'],
  ['\x9b2J\x1bc\0é', '2Jcé'],
])('%j is shown as %j', (output, shown) => {
  expect(plainText(output)).toBe(shown)
})

test('a long sequence that never ends loses only its escape character', () => {
  const rest = `[${'#;'.repeat(500_000)}`
  expect(plainText(`\x1b${rest}`) === rest).toBe(true)
})
