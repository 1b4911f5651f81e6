import { expect, test } from 'vitest'
import { createMask } from './mask.ts'

const SECRET = 'abab/abab+ "9'
const LONGER = `my-${SECRET}-and-more`
const inJson = (text) => JSON.stringify(text).slice(1, -1)

/** The distinct outputs, over every size of chunk. */
function streamed(bytes, secrets, options) {
  const outputs = new Set()
  for (let size = 1; size <= bytes.length; size++) {
    const mask = createMask(secrets, options)
    const parts = []
    for (let at = 0; at < bytes.length; at += size) {
      parts.push(mask.push(bytes.subarray(at, at + size)))
    }
    outputs.add(Buffer.concat([...parts, mask.end()]).toString('latin1'))
  }
  return [...outputs]
}

test.each([
  ['as it is', SECRET],
  ['in a URL', encodeURIComponent(SECRET)],
  ['in a form', 'abab%2Fabab%2B+%229'],
  ['in JSON', inJson(SECRET)],
  ['in JSON with escaped slashes', inJson(SECRET).replace('/', '\\/')],
  ['in JSON inside JSON', inJson(inJson(SECRET))],
  ['inside a longer secret', LONGER],
  ['with a longer secret that it begins', `${SECRET}-tail`],
  ['with a secret that overlaps its end', `${SECRET}-overlap`],
])('hides a secret %s, wherever the chunks end', (_, echo) => {
  const secrets = [SECRET, LONGER, `${SECRET}-tail`, '+ "9-overlap']
  const around = (it) => `\xff\x00aba${it} my-abab/ ${it}${it}`
  const bytes = Buffer.from(around(echo), 'latin1')
  const padded = '[redacted]'.padEnd(echo.length, '*')

  expect(streamed(bytes, [])).toEqual([around(echo)])
  expect(streamed(bytes, secrets)).toEqual([around('[redacted]')])
  expect(streamed(bytes, secrets, { keepLength: true })).toEqual([around(padded)])
  expect(createMask(secrets).text(around(echo))).toBe(around('[redacted]'))
})

test('hides a secret inside the start of a longer one that never comes', () => {
  const bytes = Buffer.from(`my-${SECRET}-and`)
  expect(streamed(bytes, [SECRET, LONGER])).toEqual(['my-[redacted]-and'])
})

test('finds a secret in a header, in Latin-1 or in UTF-8', () => {
  expect(createMask(['clé-secrète']).text('clé-secrète clÃ©-secrÃ¨te')).toBe(
    '[redacted] [redacted]',
  )
})

test('leaves a value under 8 characters, and cuts its cover for one of 8', () => {
  const mask = createMask(['1234567', 'abcdefgh'], { keepLength: true })
  expect(mask.text('1234567 abcdefgh')).toBe('1234567 [redacte')
})

test('holds back only what could begin a secret', () => {
  const mask = createMask([SECRET])
  const push = (text) => String(mask.push(Buffer.from(text)))
  expect(push('data: abab/ab\n\n')).toBe('data: abab/ab\n\n')
  expect(push('x abab/a')).toBe('x ')
  expect(String(mask.end())).toBe('abab/a')
})

test('a run of secrets that overlap is not held until it ends', () => {
  const mask = createMask(['aaaaaaaa'], { keepLength: true })
  for (let chunks = 0; chunks < 10; chunks++) {
    expect(mask.push(Buffer.alloc(100, 'a')).length).toBeGreaterThan(90)
  }
})
