import { memoryRecords } from '@workbench/common'
import { expect, it } from 'vitest'
import { createVault, VAULT_LIMITS } from './vault.ts'

// The keys and codes of RFC 6238, appendix B, at 1111111111 s.
const SHA1_SEED = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ'
const SHA256_SEED = `${SHA1_SEED}GEZDGNBVGY3TQOJQGEZA`
const LINK = 'otpauth://totp/Example:me%40example.com'

function setUp(time = 1_111_111_111_000) {
  const clock = { time }
  const records = memoryRecords()
  const process = () =>
    createVault({
      records,
      now: () => clock.time,
      sleep: async (ms) => {
        clock.time += ms
      },
    })
  const vault = process()
  const put = (name, value, kind = 'secret') => vault.put('u1', { name, value, kind })
  return { clock, vault, put, process }
}

it('keeps a value exactly as typed, lists no value, and keeps users apart', async () => {
  const { clock, vault, put } = setUp(5)
  await put(' Café ', 'old')
  clock.time = 9
  const entry = await put('Cafe\u0301', ' pa\u0301ss\n')
  expect(entry).toEqual({ name: 'Café', kind: 'secret', createdAt: 5, updatedAt: 9 })
  expect(await vault.list('u1')).toEqual([entry])
  expect(await vault.reveal('u1', 'Café')).toBe(' pa\u0301ss\n')

  expect(await vault.list('u2')).toEqual([])
  expect(await vault.delete('u2', 'Café')).toBe(false)
  expect(await vault.delete('u1', 'Café')).toBe(true)
  await expect(vault.reveal('u1', 'Café')).rejects.toMatchObject({ code: 'VAULT_ENTRY_NOT_FOUND' })
})

it.each([
  ['name', ' ', 'x'],
  ['name', '..', 'x'],
  ['name', 'a\nb', 'x'],
  ['name', 'n'.repeat(65), 'x'],
  ['value', 'a', ''],
  ['value', 'a', 'v'.repeat(4097)],
])('refuses a bad %s (%#)', async (path, name, value) => {
  const refusal = { code: 'INVALID_VAULT_ENTRY', details: { issues: [{ path }] } }
  await expect(setUp().put(name, value)).rejects.toMatchObject(refusal)
})

it('holds its limit against racing writers, and still replaces when full', async () => {
  const { vault, put } = setUp()
  const names = Array.from({ length: VAULT_LIMITS.entries + 1 }, (_, index) => `n${index}`)
  const results = await Promise.allSettled(names.map((name) => put(name, 'x')))
  expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['VAULT_FULL'])
  await put('n0', 'new')
  expect(await vault.reveal('u1', 'n0')).toBe('new')
  expect(await vault.list('u1')).toHaveLength(VAULT_LIMITS.entries)
})

it.each([
  [SHA1_SEED, '050471'],
  [' gezd gnbv gy3t qojq\u00a0gezd-gnbv-gy3t-qojq\u200b\n', '050471'],
  [`${LINK}?secret=${SHA1_SEED.toLowerCase()}&issuer=My Site\n`, '050471'],
  [`${LINK}?secret=${SHA1_SEED}&amp;digits=8`, '14050471'],
  [`${LINK}?secret=${SHA256_SEED}%3D%3D%3D%3D&algorithm=sha256&digits=8`, '67062674'],
  [`"${SHA1_SEED} = ="`, '050471'],
  [`OTPAUTH://TOTP/?SECRET=${SHA1_SEED.replace(/.{4}/g, '$&+')}&issuer=`, '050471'],
  [`otpauth://totp/50% off #1?secret=${SHA1_SEED.replace(/.{4}/g, '$&%20')}`, '050471'],
  [`${LINK}?secret=${SHA256_SEED}====&algorithm=SHA-256&digits=8`, '67062674'],
])('reads the seed %j, saved as either kind', async (seed, code) => {
  for (const kind of ['totp', 'secret']) {
    const { vault, put } = setUp()
    await put('otp', seed, kind)
    expect(await vault.totp('u1', 'otp')).toBe(code)
  }
})

it("follows a link's period", async () => {
  const { vault, put } = setUp(2 * 1_111_111_111_000)
  await put('otp', `${LINK}?secret=${SHA1_SEED}&period=60`, 'totp')
  expect(await vault.totp('u1', 'otp')).toBe('050471')
})

it('waits for the next code when this one is about to expire', async () => {
  const { clock, vault, put } = setUp(1_111_111_107_000)
  await put('otp', SHA1_SEED, 'totp')
  await put('other', SHA256_SEED, 'totp')
  await vault.totp('u1', 'other')
  expect(clock.time).toBe(1_111_111_107_000)
  clock.time += 1
  expect(await vault.totp('u1', 'otp')).toBe('050471')
  expect(clock.time).toBe(1_111_111_110_000)
})

it.each([
  ['234567', /one-time code/],
  ['my-password-1!', /only the letters/],
  [`otpauth://hotp/x?secret=${SHA1_SEED}&counter=1`, /HOTP/],
  [`${LINK}?issuer=Example`, /missing or not valid/],
  [`${LINK}?secret=${SHA1_SEED}&algorithm=MD5`, /missing or not valid/],
  [`${LINK}?secret=${SHA1_SEED}&digits=4`, /digits must/],
  [`${LINK}?secret=${SHA1_SEED}&period=1`, /period must/],
  ['otpauth-migration://offline?data=abc', /export/],
])('says why %s is no seed, and keeps the earlier one', async (text, why) => {
  const { vault, put } = setUp()
  await put('otp', SHA1_SEED, 'totp')
  const error = await put('otp', text, 'totp').catch((thrown) => thrown)
  expect(error).toMatchObject({ code: 'NOT_A_TOTP_SEED', message: expect.stringMatching(why) })
  expect(error.message).not.toContain(text)
  expect(await vault.totp('u1', 'otp')).toBe('050471')
})

it('makes no code from a password, and reveals no seed', async () => {
  const { vault, put } = setUp()
  await put('password', 'hunter2!')
  await put('otp', SHA1_SEED, 'totp')
  await expect(vault.totp('u1', 'password')).rejects.toMatchObject({ code: 'NOT_A_TOTP_SEED' })
  await expect(vault.reveal('u1', 'otp')).rejects.toMatchObject({ code: 'IS_A_TOTP_SEED' })
})

it('gives no code twice, under any name or from any process', async () => {
  const { clock, vault, put, process } = setUp(1_111_111_081_000)
  await put('otp', SHA1_SEED, 'totp')
  expect(await vault.totp('u1', 'otp')).toBe('081804')
  expect(clock.time).toBe(1_111_111_081_000)
  await put('copy', `${LINK}?secret=${SHA1_SEED.toLowerCase()}`)
  await vault.delete('u1', 'otp')
  expect(await process().totp('u1', 'copy')).toBe('050471')
  expect(clock.time).toBe(1_111_111_110_000)
  const racing = await Promise.all([vault, process(), process()].map((it) => it.totp('u1', 'copy')))
  expect(new Set([...racing, '050471']).size).toBe(4)
})

it.each([
  ['the current code', '081 804', true, 1_111_111_110_000],
  ['a code from a clock that is ahead', '050471', true, 1_111_111_140_000],
  ["another seed's code", '123456', false, 1_111_111_081_000],
])('after a person typed %s, waits only if it was right', async (_, code, isRight, nextAt) => {
  const { clock, vault, put } = setUp(1_111_111_081_000)
  await put('otp', SHA1_SEED, 'totp')
  expect(await vault.noteCode('u1', 'otp', code, clock.time)).toBe(isRight)
  await vault.totp('u1', 'otp')
  expect(clock.time).toBe(nextAt)
})

it('knows a value that it holds, and a seed however it is written', async () => {
  const { vault, put } = setUp()
  await put('otp', SHA1_SEED, 'totp')
  await put('password', 'abc')
  const holds = (name, value) => vault.holds('u1', { name, value })
  expect(await holds('otp', `${LINK}?secret=${SHA1_SEED}`)).toBe(true)
  expect(await holds('otp', `${LINK}?secret=${SHA1_SEED}&digits=8`)).toBe(false)
  expect([await holds('password', 'abc'), await holds('password', 'Abc')]).toEqual([true, false])
})
