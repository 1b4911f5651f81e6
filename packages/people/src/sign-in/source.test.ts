import { expect, test } from 'vitest'
import { sourceKey } from './source.ts'

test.each([
  ['192.0.2.1', undefined, 0, '192.0.2.1'],
  ['::ffff:192.0.2.1', undefined, 0, '192.0.2.1'],
  ['2001:db8:1:2:3:4:5:6', undefined, 0, '2001:db8:1:2::/64'],
  ['fe80::1%eth0', undefined, 0, 'fe80::/64'],
  [undefined, undefined, 0, 'unknown'],
  ['192.0.2.1', '198.51.100.7', 0, '192.0.2.1'],
  ['192.0.2.1', '203.0.113.9, 198.51.100.7', 1, '198.51.100.7'],
  ['192.0.2.1', '203.0.113.9, 198.51.100.7', 2, '203.0.113.9'],
  ['192.0.2.1', '198.51.100.7', 2, '192.0.2.1'],
  ['192.0.2.1', '198.51.100.7:5000', 1, '198.51.100.7'],
  ['192.0.2.1', '[2001:db8::1]:5000', 1, '2001:db8::/64'],
  ['192.0.2.1', 'nobody', 1, '192.0.2.1'],
])('%s, forwarding %j through %d proxies, is %s', (socketAddress, forwardedFor, proxies, key) => {
  expect(sourceKey({ socketAddress, forwardedFor, proxies })).toBe(key)
})
