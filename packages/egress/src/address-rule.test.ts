import { expect, test } from 'vitest'
import { createAddressRule } from './index.ts'

test.each([
  ['wiki.corp', 'WIKI.corp.', 443, '10.0.0.1', true],
  ['corp', 'wiki.corp', 443, '10.0.0.1', true],
  ['wiki.corp', 'mywiki.corp', 443, '10.0.0.1', false],
  ['wiki.corp', 'wiki.corp/.evil.test', 443, '10.0.0.1', false],
  [' wiki.corp:8080 ', 'wiki.corp', 8080, '10.0.0.1', true],
  ['wiki.corp:8080', 'wiki.corp', 22, '10.0.0.1', false],
  ['10.0.0.1', 'wiki.corp', 443, '10.0.0.1', true],
  ['10.0.0.1', 'x.10.0.0.1', 443, '10.0.0.2', false],
  ['[fd00::1]:80', 'fd00:0::1', 80, 'fd00:0::1', true],
  ['10.0.0.0/8', 'wiki.corp', 443, '10.9.9.9', true],
  ['10.0.0.0/8', 'wiki.corp', 443, '::ffff:10.9.9.9', true],
  ['10.0.0.0/8', 'wiki.corp', 443, '192.168.0.1', false],
  ['10.0.0.0/8', 'wiki.corp', 443, 'fd00::1', false],
  ['fd00::/8', 'wiki.corp', 443, 'fd12::1', true],
])('%j with %s:%i at %s: %s', (entry, host, port, address, allowed) => {
  expect(createAddressRule([entry, ''])({ host, port, address }).allowed).toBe(allowed)
  expect(createAddressRule([])({ host, port, address }).allowed).toBe(false)
})

test('a refusal names the entry that would open it, and not the address', () => {
  const rule = createAddressRule([])
  expect(rule({ host: 'a.test', port: 80, address: '8.8.8.8' })).toEqual({ allowed: true })
  const verdict = rule({ host: 'a.test', port: 80, address: '10.1.2.3' })
  expect(verdict.reason).toBe('private')
  expect(verdict.message).toContain('add a.test:80 to EGRESS_ALLOW_HOSTS')
  expect(verdict.message).not.toContain('10.1.2.3')
})

test.each(['10.0.0.0/33', '10/8', 'corp/8', '10.0.0.*', '*', 'a b', '8080'])(
  'the entry %j is refused by name',
  (entry) => expect(() => createAddressRule(['fine.test', entry])).toThrow(`"${entry}"`),
)
