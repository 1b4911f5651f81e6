import { expect, test } from 'vitest'
import { seeded } from '../../test/random.ts'
import { pathMatcher } from './globs.ts'

const isDenied = (path, globs) => pathMatcher(path)(globs)

const GLOBS = ['/keys/**', '/projects/*/tokens', '/**/runners/token', 'oauth.*']

test.each([
  ...[
    '/keys',
    '/keys/1/rotate',
    '//KEYS/',
    '/%6Beys',
    '/%256beys',
    '/keys;x=1',
    '/keys.json',
    '/keys.atom',
  ],
  ...['/keys%2F1', '/keys%3Fx', '/projects/7/tokens', '/projects/a%2Fb/tokens', '/oauth.v2.access'],
  ...['/projects/a%252Fb%2Ftokens', '/runners/token', '/repos/a/b/runners/token'],
])('%s is denied', (path) => {
  expect(isDenied(path, GLOBS)).toBe(true)
})

test.each([
  ...['', '/keyset', '/my/keys', '/projects/tokens', '/projects/a/b/tokens', '/oauthx'],
  ...['/projects/7/tokens/1', '/runners/token/x'],
])('%s is open', (path) => {
  expect(isDenied(path, GLOBS)).toBe(false)
})

test.each([1, 2, 3])('no spelling of a path changes the verdict (seed %i)', (seed) => {
  const random = seeded(seed)
  const verdicts = { 'keys/1': true, 'projects/p/tokens': true, 'projects/p/issues': false }
  for (let round = 0; round < 1000; round++) {
    const [plain, denied] = random.pick(Object.entries(verdicts))
    let path = `/${plain}${random.pick(['', '/'])}`
      .replace(/[a-z]/g, (letter) => random.pick([letter, letter.toUpperCase()]))
      .replaceAll('/', () => random.pick(['/', '//', '/%2F']))
    for (let layers = random.below(3); layers > 0; layers--) path = random.disguise(path)
    expect(isDenied(path, GLOBS), path).toBe(denied)
  }
})
