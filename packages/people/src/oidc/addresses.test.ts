import { expect, test } from 'vitest'
import { parseDomain, parseIssuer } from './addresses.ts'

test.each([
  ['https://id.example.com/realms/a', 'https://id.example.com/realms/a'],
  ['https://id.example.com/.well-known/openid-configuration', 'https://id.example.com'],
  ['http://127.0.0.1:8080', 'http://127.0.0.1:8080'],
])('the issuer %s is %s', (text, issuer) => {
  expect(parseIssuer(text)).toBe(issuer)
})

test.each(['id.example.com', 'http://id.example.com', 'http://127.0.0.1.example.com'])(
  'refuses the issuer %s',
  (text) => expect(() => parseIssuer(text)).toThrow('Expected an https address'),
)

test('a domain may be typed with @ and capitals, but is no pattern or address', () => {
  expect(parseDomain('@Example.com')).toBe('example.com')
  for (const text of ['*.example.com', 'ada@example.com', 'https://example.com']) {
    expect(() => parseDomain(text)).toThrow('Expected a domain')
  }
})
