import { expect, test } from 'vitest'
import { readAddress } from './address.ts'

const HERE = 'http://wiki.test:8080/start'

test.each([
  [' example.com/login ', 'https://example.com/login'],
  ['localhost:3000', 'https://localhost:3000/'],
  ['wiki.test:8080/other', 'http://wiki.test:8080/other'],
  ['HTTP://Example.com', 'http://example.com/'],
])('opens %s', (typed, url) => expect(readAddress(typed, HERE)).toBe(url))

test.each([
  ['javascript:alert(1)', 'Only http and https'],
  ['file:///etc/hosts', 'Only http and https'],
  ['about:blank', 'Only http and https'],
  ['view-source:http://example.com', 'Only http and https'],
  ['two words', 'not a web address'],
  ['', 'not a web address'],
])('refuses "%s"', (typed, why) => expect(() => readAddress(typed, HERE)).toThrow(why))
