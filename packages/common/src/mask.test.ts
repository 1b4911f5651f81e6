import { describe, expect, test } from 'vitest'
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

test('cuts its cover to the length of a secret of 8 characters', () => {
  expect(createMask(['abcdefgh'], { keepLength: true }).text('abcdefgh')).toBe('[redacte')
})

test.each([
  ['admin', 'an admin, key=administer, "key":"admin", Bearer admin', 2],
  ['123456', '123456 rows, ?api_key=123456', 1],
  ['x7K9q2', 'got x7K9q2', 1],
])('hides the short secret %s only where it is one', (secret, text, count) => {
  const mask = createMask([secret])
  const masked = mask.text(text)
  expect(masked).toMatch(/\[redacted\]$/)
  expect(mask.count()).toBe(count)
  expect(streamed(Buffer.from(text), [secret])).toEqual([masked])
})

const TOKEN = 'tok_k8Jq2m?>~Zx7Lw0Tn4?>~Rb9Vc?>~é'
const encodings = {
  base64: (bytes) => bytes.toString('base64'),
  base64url: (bytes) => bytes.toString('base64url'),
  'base64 in a URL': (bytes) => encodeURIComponent(bytes.toString('base64')),
  "base64 in PHP's JSON": (bytes) => bytes.toString('base64').replaceAll('/', '\\/'),
  hex: (bytes) => bytes.toString('hex'),
}

test.each(Object.keys(encodings))('hides a secret in %s at every alignment', (name) => {
  for (const user of ['', 'a:', 'an:', 'ana:']) {
    for (const after of ['', '!', '!!']) {
      const echo = encodings[name](Buffer.from(user + TOKEN + after))
      const masked = createMask([TOKEN]).text(echo)
      expect(masked).toMatch(/^.{0,9}\[redacted\].{0,12}$/)
      expect(streamed(Buffer.from(echo), [TOKEN])).toEqual([masked])
    }
  }
})

describe.each([
  ['a password', 'hunter2-Xq'],
  ['a token', TOKEN],
  ['a token of several lines', `${TOKEN}.${btoa(TOKEN + TOKEN)}`],
])('%s in base64 that is wrapped in lines', (_, secret) => {
  const wrap = (before, end) =>
    encodings
      .base64(Buffer.from('.'.repeat(before) + secret + '.'.repeat(50)))
      .replace(/.{60}/g, `$&${end}`)
  // Dots are "Li4u" in base64, and up to two characters on each side depend on a dot too.
  const HIDDEN = /^(Li4u)*.{0,4}\[redacted\].{0,4}(Li4u)+.{0,4}$/

  test.each(['\n', '\r\n', '\n    ', '\\n', '\\\\r\\\\n'])('is hidden whole across %j', (end) => {
    for (let before = 0; before < 48; before++) {
      const wrapped = wrap(before, end)
      const masked = createMask([secret]).text(wrapped)
      expect(masked.replaceAll(end, '')).toMatch(HIDDEN)
      expect(createMask([secret]).json({ wrapped })).toEqual({ wrapped: masked })
      if (before % 8 === 0) expect(streamed(Buffer.from(wrapped), [secret])).toEqual([masked])
      expect(createMask(['another-9']).text(wrapped)).toBe(wrapped)
    }
  })
})

test.each([
  ['HTML', 'a&amp;b+c=d&lt;e/é'],
  ['a URL in lower case', 'a%26b%2bc%3dd%3ce%2f%c3%a9'],
  ["Python's JSON", 'a&b+c=d<e/\\u00e9'],
  ["Go's JSON", 'a\\u0026b+c=d\\u003ce/é'],
  [".NET's JSON", 'a\\u0026b\\u002Bc=d\\u003Ce/\\u00E9'],
])('hides a secret in %s', (_, echo) => {
  expect(streamed(Buffer.from(echo), ['a&b+c=d<e/é'])).toEqual(['[redacted]'])
})

test('finds a secret at every place in a long text', () => {
  const filler = 'The quick brown fox. '.repeat(500)
  for (const secret of [TOKEN, 'x7K9q2']) {
    for (let at = 0; at < 30; at++) {
      const around = (it) => filler.slice(0, at) + it + filler + ' '.repeat(at) + it
      expect(createMask([secret]).text(around(secret))).toBe(around('[redacted]'))
    }
  }
})

test('masks JSON in its keys, strings and numbers, and counts the places', () => {
  const mask = createMask([SECRET, '123456789', 'admin'])
  const value = { [SECRET]: [inJson(SECRET)], pin: 123456789, role: 'admin', apiKey: 'admin' }
  expect(mask.json(value)).toEqual({
    '[redacted]': ['[redacted]'],
    pin: '[redacted]',
    role: 'admin',
    apiKey: '[redacted]',
  })
  expect(mask.count()).toBe(4)
})

test('writes the masked JSON as text, and changes nothing in the value', () => {
  const value = JSON.parse(`{"__proto__":{"a":${JSON.stringify(SECRET)}},"b":[1]}`)
  const before = JSON.stringify(value)
  expect(createMask([SECRET]).stringify(value)).toBe('{"__proto__":{"a":"[redacted]"},"b":[1]}')
  expect(createMask(['another-secret']).stringify(value)).toBe(before)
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
