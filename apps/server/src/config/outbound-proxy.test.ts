import { expect, test } from 'vitest'
import { parseSettings } from './settings.ts'

test('lower case wins within a source, and the environment over the file', () => {
  const hostOf = (...sources) => parseSettings(...sources).HTTPS_PROXY.host
  expect(hostOf({ HTTPS_PROXY: 'upper:1', https_proxy: 'lower:1' })).toBe('lower')
  expect(hostOf({ HTTPS_PROXY: 'upper:1', https_proxy: ' ' })).toBe('upper')
  expect(hostOf({ https_proxy: 'file:1' }, { HTTPS_PROXY: 'environment:1' })).toBe('environment')
  expect(hostOf({ https_proxy: 'file:1' }, {})).toBe('file')
})

test('reads NO_PROXY as people write it, and only beside a proxy', () => {
  const { outboundProxy } = parseSettings({
    https_proxy: 'proxy:3128',
    no_proxy: 'localhost, ::1 .corp,*.svc,10.0.0.0/8,',
    EGRESS_TRUST_PROXY: 'true',
  })
  const isProxied = (host) => outboundProxy.takesName({ host, port: 443, secure: true })
  expect(['a.corp', 'a.svc', 'a.test'].map(isProxied)).toEqual([false, false, true])

  expect(parseSettings({ NO_PROXY: '10.*' }).outboundProxy).toBeUndefined()
  expect(() => parseSettings({ NO_PROXY: '10.*', HTTP_PROXY: 'p:1' })).toThrow(/^NO_PROXY: "10/)
})
