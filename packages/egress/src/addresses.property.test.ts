import { BlockList } from 'node:net'
import { expect, test } from 'vitest'
import { seeded } from '../test/seeded.ts'
import { classifyAddress, createAddressRule } from './index.ts'

const RANGES = [
  ['127.0.0.0', 8, 'loopback'],
  ['10.0.0.0', 8, 'private'],
  ['172.16.0.0', 12, 'private'],
  ['192.168.0.0', 16, 'private'],
  ['169.254.0.0', 16, 'link-local'],
  ['100.64.0.0', 10, 'cgnat'],
  ['224.0.0.0', 4, 'multicast'],
  ['240.0.0.0', 4, 'reserved'],
  ['93.0.0.0', 8, 'public'],
  ['172.32.0.0', 11, 'public'],
]
const toNumber = (address) => Buffer.from(address.split('.').map(Number)).readUInt32BE()
const toAddress = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.')
const within = ({ below }, base, bits) => toAddress(toNumber(base) + below(2 ** (32 - bits)))

test('an address has the class of its range, however IPv6 wraps it', () => {
  const random = seeded('classes')
  for (let round = 0; round < 1000; round++) {
    const [base, bits, kind] = random.pick(RANGES)
    const address = within(random, base, bits)
    const hex = toNumber(address).toString(16).padStart(8, '0').replace(/..../, '$&:')
    const wrapped = [
      `::ffff:${address}`,
      `0:0:0:0:0:FFFF:${hex}`,
      `64:ff9b::${hex}`,
      `2002:${hex}::1`,
    ]
    for (const form of [address, ...wrapped]) expect(classifyAddress(form), form).toBe(kind)
  }
})

test("a range admits what Node's own block list finds in it", () => {
  const random = seeded('ranges')
  const outcomes = new Set()
  for (let round = 0; round < 1000; round++) {
    const [base, address] = [within(random, '10.0.0.0', 20), within(random, '10.0.0.0', 20)]
    const bits = 18 + random.below(15)
    const oracle = new BlockList()
    oracle.addSubnet(base, bits)
    const { allowed } = createAddressRule([`${base}/${bits}`])({ host: 'a', port: 80, address })
    expect(allowed, `${address} in ${base}/${bits}`).toBe(oracle.check(address))
    outcomes.add(allowed)
  }
  expect(outcomes.size).toBe(2)
})
