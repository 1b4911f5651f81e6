import { networkInterfaces } from 'node:os'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { boundResolve } from './bounded-resolve.ts'
import { connectChecked } from './gate.ts'
import { createPolicy, denyOwn } from './index.ts'
import { startProxy } from './proxy.ts'

const PUBLIC = '93.184.215.14'
const allowAll = () => ({ allowed: true })
const coded = (code) => Object.assign(new Error(code), { code })

/** The addresses that would be dialled, or the error's code and details. No socket is opened. */
function reach(host, port, { names = {}, policy = createPolicy(), never } = {}) {
  const resolve = boundResolve(async (name) => {
    const answer = names[name] ?? coded('ENOTFOUND')
    if (answer instanceof Error) throw answer
    return answer
  })
  const dial = async ({ addresses }) => addresses
  return connectChecked({ host, port }, policy, { resolve, dial, never }).catch((error) => ({
    code: error.code,
    ...error.details,
  }))
}

describe('createPolicy', () => {
  test.each([
    ['10.1.2.3', 'private'],
    ['fd00::1', 'private'],
    ['::ffff:10.1.2.3', 'private'],
    ['64:ff9b::a01:203', 'private'],
    ['169.254.1.1', 'link-local'],
    ['100.64.0.1', 'cgnat'],
    ['224.0.0.9', 'multicast'],
    ['240.0.0.1', 'reserved'],
    ['0.0.0.0', 'unspecified'],
  ])('refuses %s as %s until its host is listed', async (address, reason) => {
    const names = { 'wiki.test': [address] }
    const policy = createPolicy({ loopbackPorts: [80] })
    expect(await reach('wiki.test', 80, { names, policy })).toMatchObject({
      reason,
      setting: 'EGRESS_ALLOW_HOSTS',
    })
    const listed = createPolicy({ allowHosts: ['wiki.test'] })
    expect(await reach('wiki.test', 80, { names, policy: listed })).toEqual([address])
  })

  test('opens the listed loopback ports alone', async () => {
    const policy = createPolicy({ loopbackPorts: [3000] })
    expect(await reach('app.localhost', 3000, { policy })).toEqual(['127.0.0.1', '::1'])
    expect(await reach('app.localhost', 3001, { policy })).toMatchObject({ reason: 'loopback' })
  })

  test.each([
    ['corp.test', [80, 443]],
    [' .Corp.test ', [80, 443]],
    ['*.corp.test:8443', [80, 443, 8443]],
    ['https://corp.test:8443/login?next=/', [80, 443, 8443]],
  ])('opens the declared "%s" on %j', (entry, expected) => {
    const policy = createPolicy({ declaredHosts: [entry] })
    const openPorts = (host) =>
      [22, 80, 443, 8443].filter((port) => policy({ host, port, address: '10.0.0.1' }).allowed)
    expect(openPorts('sso.corp.test')).toEqual(expected)
    expect(openPorts('notcorp.test')).toEqual([])
  })

  test('names an entry that it cannot read', () => {
    expect(() => createPolicy({ declaredHosts: ['two words'] })).toThrow('"two words"')
  })
})

describe('connectChecked', () => {
  test("closes a browser's proxy however it is spelled, and not its port on another address", async () => {
    const { port, close } = await startProxy({ connect: vi.fn(), onDeath: vi.fn() })
    onTestFinished(close)
    const hosts = ['127.0.0.1', 'localhost', '0.0.0.0', '::ffff:127.0.0.1', '::ffff:0.0.0.0', '::']
    for (const host of hosts) {
      expect(await reach(host, port, { policy: allowAll })).toMatchObject({ reason: 'own' })
    }
    expect(await reach('127.0.0.21', port, { policy: allowAll })).toEqual(['127.0.0.21'])
  })

  test('dials only the addresses that passed', async () => {
    const names = { 'mixed.test': ['10.0.0.1', PUBLIC, '127.0.0.1'] }
    expect(await reach('mixed.test', 443, { names })).toEqual([PUBLIC])
  })

  test.each(['0x7f.1', '2130706433', '0177.0.0.1', '::ffff:127.0.0.1', 'LOCALHOST.'])(
    'reads %s as loopback',
    async (host) => {
      expect(await reach(host, 80, { names: { [host]: [PUBLIC] } })).toMatchObject({
        reason: 'loopback',
      })
    },
  )

  test('takes a name of 253 characters, and no longer or malformed one', async () => {
    const longest = `${'a.'.repeat(126)}a`
    const names = new Proxy({}, { get: () => [PUBLIC] })
    expect(await reach(longest, 80, { names })).toEqual([PUBLIC])
    for (const host of [`${longest}a`, '', 'a.test\0', 'a@b.test', 'a.test/', 'a.test:81']) {
      expect(await reach(host, 80, { names })).toMatchObject({ reason: 'invalid-name' })
    }
  })

  test('fails closed on a failed lookup, an empty answer, and a check that throws', async () => {
    const names = { 'empty.test': [], 'odd.test': ['not an address'] }
    const fail = () => {
      throw new Error('broken')
    }
    expect(await reach('missing.test', 80)).toMatchObject({ cause: 'ENOTFOUND' })
    expect(await reach('empty.test', 80, { names })).toMatchObject({ cause: 'ENOTFOUND' })
    expect(await reach('odd.test', 80, { names })).toMatchObject({ reason: 'check-failed' })
    expect(await reach(PUBLIC, 80, { policy: fail })).toMatchObject({ reason: 'check-failed' })
    expect(await reach(PUBLIC, 80, { never: fail })).toMatchObject({ reason: 'check-failed' })
  })
})

describe('denyOwn', () => {
  const interfaces = Object.values(networkInterfaces())
    .flat()
    .map(({ address }) => address)

  test.each([
    ...interfaces,
    '127.9.9.9',
    '0.0.0.0',
    '0',
    '::',
    '::ffff:7f00:1',
    '::ffff:0:0',
    'x.localhost',
  ])('closes the port on %s, and no other port', async (host) => {
    for (const own of [{ ports: [4747] }, { urls: ['http://localhost:4747'] }]) {
      const options = { policy: allowAll, never: denyOwn(own) }
      expect(await reach(host, 4747, options)).toMatchObject({ reason: 'own' })
      expect(await reach(host, 4748, options)).toContainEqual(expect.any(String))
      expect(await reach(PUBLIC, 4747, options)).toEqual([PUBLIC])
    }
  })

  test('closes a URL by its name, its address and another name for that address', async () => {
    const names = {
      'bench.test': [PUBLIC],
      'bench.test.': ['93.184.215.15'],
      'alias.test': ['93.184.215.16', `::ffff:${PUBLIC}`],
      'other.test': ['93.184.215.16'],
    }
    const never = denyOwn({ urls: ['https://Bench.test/portal'] })
    for (const host of ['bench.test', 'bench.test.', PUBLIC, 'alias.test']) {
      expect(await reach(host, 443, { names, never })).toMatchObject({ reason: 'own' })
      expect(await reach(host, 443, { names })).toContainEqual(expect.any(String))
    }
    expect(await reach('other.test', 443, { names, never })).toEqual(['93.184.215.16'])
  })

  test('tells an own name that does not exist from one that cannot be looked up', async () => {
    const never = denyOwn({ urls: ['https://bench.test'] })
    const names = { 'bench.test': coded('EAI_AGAIN') }
    expect(await reach(PUBLIC, 443, { names, never })).toMatchObject({ reason: 'check-failed' })
    expect(await reach(PUBLIC, 443, { never })).toEqual([PUBLIC])
  })

  test('follows an own name to its new address', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const never = denyOwn({ urls: ['https://bench.test'] })
    expect(await reach(PUBLIC, 443, { never })).toEqual([PUBLIC])
    vi.advanceTimersByTime(30_000)
    expect(await reach(PUBLIC, 443, { never, names: { 'bench.test': [PUBLIC] } })).toMatchObject({
      reason: 'own',
    })
    vi.useRealTimers()
  })
})
