import { expect, test } from 'vitest'
import { parseAllowedHost } from './allowed-host.ts'

test.each([
  [' API.GitHub.com/ ', 'api.github.com'],
  ['https://api.github.com/v3?x=1', 'api.github.com'],
  ['example.com.:08443', 'example.com:8443'],
  ['*.Example.com', '*.example.com'],
  ['bücher.example', 'xn--bcher-kva.example'],
  ['postgres://localhost:5432/shop', 'localhost:5432'],
  ['http://localhost', 'localhost:80'],
  ['[::1]:3000', '[::1]:3000'],
  ['fd00::1', '[fd00::1]'],
  ['10.0.0.5', '10.0.0.5'],
  ['*', '*'],
])('"%s" is read as %s', (typed, host) => {
  expect(parseAllowedHost(typed)).toBe(host)
  expect(parseAllowedHost(host)).toBe(host)
})

test.each([
  ['localhost', 'add the port'],
  ['127.0.0.1', 'add the port'],
  ['0.0.0.0:80', 'write localhost'],
  ['10.0.0.0/8', 'not a range'],
  ['5432', 'four numbers'],
  ['a.com, b.com', 'one host'],
  ['api.*.com', 'one host'],
  ['', 'one host'],
  ['example.com:70000', '1 to 65535'],
  ['https://ann:hunter2@example.com', /^An allowed host has no user or password/],
])('"%s" is refused', (typed, advice) => {
  expect(() => parseAllowedHost(typed)).toThrow(advice)
})
