import { expect, test } from 'vitest'
import { classifyAddress } from './index.ts'

const ADDRESSES = {
  public:
    '8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::1',
  loopback:
    '127.0.0.1 127.255.0.9 ::1 ::ffff:127.0.0.1 ::ffff:7f00:1 64:ff9b::7f00:1 2002:7f00:1::',
  unspecified: '0.0.0.0 0.1.2.3 :: ::ffff:0.0.0.0',
  private:
    '10.0.0.1 172.16.0.1 192.168.1.1 fd00::1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:c0a8:101::',
  'link-local': '169.254.1.1 fe80::1 fe80::1%eth0 64:ff9b::a9fe:101',
  cgnat: '100.64.0.1 100.127.255.255 ::ffff:100.64.0.1',
  multicast: '224.0.0.1 ff02::1',
  reserved:
    '240.0.0.1 255.255.255.255 192.0.0.1 192.0.2.1 198.18.0.1 2001:db8::1 2001::1 fec0::1 ' +
    '::8.8.8.8 ::ffff:0:808:808 64:ff9b:1::808:808 4000::1',
}

test.each(Object.entries(ADDRESSES))('%s addresses', (kind, list) => {
  for (const ip of list.split(' ')) {
    expect([ip, classifyAddress(ip)]).toEqual([ip, kind])
  }
})

test.each(['example.com', '', '134744072', '8.8.8'])('%j is not an address', (text) => {
  expect(() => classifyAddress(text)).toThrow('is not an IP address')
})
