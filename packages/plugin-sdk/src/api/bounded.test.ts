import { expect, test } from 'vitest'
import { boundedParse } from './bounded.ts'

const recurse = () => recurse() + 1
function spin() {
  while (Date.now() > 0);
}

test.each([spin, recurse])('stops a parser that does not end: %o', (parse) => {
  expect(() => boundedParse(parse, 50)).toThrow(expect.objectContaining({ code: 'INVALID_ARGS' }))
})

test("passes on a parser's result, and its other errors", () => {
  expect(boundedParse(() => 'parsed')).toBe('parsed')
  expect(() => boundedParse(() => JSON.parse('{'))).toThrow(SyntaxError)
})
