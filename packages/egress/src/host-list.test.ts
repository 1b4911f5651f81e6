import { expect, test } from 'vitest'
import { createHostList } from './index.ts'

test.each([
  ['example.com', 'https://example.com/a', true],
  ['example.com', 'https://a.b.example.com:8443', true],
  ['example.com', 'https://example.com.', true],
  ['.Example.COM.', 'https://example.com', true],
  ['*.example.com', 'https://a.example.com', true],
  ['https://example.com/', 'https://example.com', true],
  ['example.com', 'https://notexample.com', false],
  ['example.com', 'https://example.com.evil.test', false],
  ['example.com', 'https://example.com@evil.test', false],
  ['example.com', 'ftp://example.com', false],
  ['a.example.com', 'https://example.com', false],
  ['bücher.test', 'https://xn--bcher-kva.test', true],
  ['xn--bcher-kva.test', 'https://shop.BÜCHER.test', true],
  ['example.com:443', 'https://example.com', true],
  ['example.com:80', 'https://example.com', false],
  ['http://wiki.corp:8080', 'http://wiki.corp:8080', true],
  ['http://wiki.corp:8080', 'http://wiki.corp:8081', false],
  ['10.0.0.1', 'https://10.0.0.1:9', true],
  ['10.0.0.1', 'https://110.0.0.1', false],
  ['::1', 'http://[0::1]:9', true],
  ['[::1]:8', 'http://[::1]:9', false],
])('%s allows %s: %s', (entry, url, allowed) => {
  expect(createHostList([entry]).allows(new URL(url))).toBe(allowed)
})

test.each([
  ['wiki.corp', 'http://wiki.corp', false],
  ['https://wiki.corp', 'http://wiki.corp', false],
  ['http://wiki.corp', 'http://wiki.corp', true],
  ['http://wiki.corp', 'http://wiki.corp:8080', false],
  ['http://wiki.corp:8080', 'http://wiki.corp:8080', true],
  ['localhost', 'http://localhost:9', true],
  ['127.0.0.2', 'http://127.0.0.2', true],
  ['::1', 'http://[::1]', true],
  ['evil.test', 'http://127.0.0.1.evil.test', false],
  ['2002:7f00:1::', 'http://[2002:7f00:1::]', false],
])('%s allows plain %s: %s', (entry, url, allowed) => {
  expect(createHostList([entry]).allowsPlainHttp(new URL(url))).toBe(allowed)
})

test.each([
  '',
  '.',
  '0.1',
  '010.0.0.1',
  'a.test/api',
  'a.test:0',
  'a.test:70000',
  'u@a.test',
  'a,b',
])('the entry %j is refused by name', (entry) =>
  expect(() => createHostList([entry])).toThrow(`"${entry}" is not a valid entry`),
)
