import { posix } from 'node:path'
import { unescape as decode } from 'node:querystring'
import { expect, test } from 'vitest'
import { seeded } from '../../test/random.ts'
import { joinPath } from '../connection.ts'
import { parseTarget } from './target.ts'

const BASE = new URL('https://api.test/v4/base')

test.each([
  ['/c/desk', '', ''],
  ['/c/desk/?a=1', '', '?a=1'],
  ['/c/desk/projects/a%2Fb/files/x%2fy.md?ref=../z', '/projects/a%2Fb/files/x%2fy.md', '?ref=../z'],
  ['/c/desk//other.test/a//b/', '/other.test/a//b/', ''],
  ['/c/desk/compare/a...b/.github/100%25', '/compare/a...b/.github/100%25', ''],
  [Buffer.from('/c/desk/é?q=é').toString('latin1'), '/%C3%A9', '?q=%C3%A9'],
])('%s keeps its path and query', (raw, path, query) => {
  expect(parseTarget(raw)).toEqual({ integration: 'desk', path, query })
})

test.each([
  ...['/..', '/a/../b', '/%2e%2E/x', '/.%2e', '/%252e%252e/x', '/a%2F..%2Fb', '/..;x/y', '/./a'],
  ...['/a\\b', '/a%5C..%5Cb', '/..%20/x', '/..%3F', '/%EF%BC%8E%EF%BC%8E/x', '/a%00', '/a#b'],
  '/%25252525252e',
  '@other.test/',
])('%s is refused', (rest) => {
  expect(() => parseTarget(`/c/desk${rest}`)).toThrow(
    expect.objectContaining({ code: 'INVALID_PATH' }),
  )
})

/** Where servers that decode the path up to three times, and take `\` for `/`, would end up. */
function leavesBase(path) {
  const url = new URL(joinPath(BASE, path))
  const seen = [url.pathname]
  while (seen.length < 4) seen.push(decode(seen.at(-1)))
  const resolved = seen.map((it) => posix.normalize(`${it.replaceAll('\\', '/')}/`))
  return url.origin !== BASE.origin || resolved.some((it) => !it.startsWith('/v4/base/'))
}

test.each([1, 2, 3])('no accepted path leaves the base (seed %i)', (seed) => {
  const random = seeded(seed)
  const pieces = [
    '/',
    '/',
    '//',
    '.',
    '..',
    '%2e',
    '%252e',
    '%2F',
    '%252f',
    '\\',
    '%5c',
    '%',
    'a',
    '@',
  ]
  const counts = { accepted: 0, wouldLeave: 0 }
  for (let round = 0; round < 3000; round++) {
    const path = `/${random.some(pieces, 8).join('')}`
    if (leavesBase(path)) counts.wouldLeave++
    let target
    try {
      target = parseTarget(`/c/desk${path}`)
    } catch (error) {
      expect(error.code, path).toBe('INVALID_PATH')
      continue
    }
    counts.accepted++
    expect(leavesBase(target.path), path).toBe(false)
  }
  expect(counts.accepted).toBeGreaterThan(500)
  expect(counts.wouldLeave).toBeGreaterThan(100)
})

test.each([1, 2, 3])('an encoded name reaches the provider as it was sent (seed %i)', (seed) => {
  const random = seeded(seed)
  const letters = ['a', 'a.b', 'x/y', ' z', '?', '#', '%', '+', 'é', '日', '😀', ';', '\\n']
  for (let round = 0; round < 1000; round++) {
    const names = [0, 1].map(() => encodeURIComponent(`n${random.some(letters, 5).join('')}`))
    const { path } = parseTarget(`/c/desk/${names.join('/')}`)
    expect(new URL(joinPath(BASE, path)).pathname).toBe(`/v4/base/${names.join('/')}`)
  }
})
