import { expect, test } from 'vitest'
import { createBlocklist, parseDomain } from './blocklist.ts'

test.each([
  [' Example.COM. ', 'example.com'],
  ['*.example.com', 'example.com'],
  ['.example.com', 'example.com'],
  ['example.com:8443/a?b=c', 'example.com'],
  ['HTTPS://ann:secret@WWW.example.com./a#b', 'www.example.com'],
  ['wss://example.com/socket', 'example.com'],
  ['https://*.example.com/*', 'example.com'],
  ['Bücher.example', 'xn--bcher-kva.example'],
  ['ｅｘａｍｐｌｅ。com', 'example.com'],
  ['0x7f.1', '127.0.0.1'],
  ['[::FFFF:127.0.0.1]', '127.0.0.1'],
  ['2001:DB8:0::1', '2001:db8::1'],
])('reads %s as %s', (typed, domain) => expect(parseDomain(typed)).toBe(domain))

test.each([
  '',
  '*',
  '.',
  'a b.com',
  'a..com',
  'ex*.com',
  'a.com,b.com',
  '10.0.0.0/8',
  'file:///etc',
])('refuses the entry "%s"', (typed) => expect(() => parseDomain(typed)).toThrow('is not a domain'))

test('covers subdomains in any spelling, and no other name', () => {
  const blocklist = createBlocklist(['example.com', 'bücher.example', '192.0.2.1'])
  const blocked = [
    'example.com',
    'A.b.EXAMPLE.com.',
    'example.com..',
    `${'a.'.repeat(5000)}example.com`,
    'shop.xn--bcher-kva.example',
    'BÜCHER.example',
    '::ffff:c000:201',
    '3221225985',
  ]
  const open = ['notexample.com', 'example.com.au', 'com', 'bucher.example', '192.0.2.11', '']
  expect([...blocked, ...open].filter((host) => blocklist(host))).toEqual(blocked)
  expect(blocklist('www.example.com', 443)).toMatchObject({
    code: 'HOST_NOT_ALLOWED',
    message: expect.stringContaining('An admin has blocked example.com'),
    details: { host: 'www.example.com', port: 443, reason: 'blocked-by-admin' },
  })
})
