import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { isRegistered, isSafeRedirectUri } from './redirect-uri.ts'

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']
const PARTS = {
  scheme: ['https', 'http', 'editor', 'javascript', 'data', 'file'],
  login: ['', '', 'localhost@', 'a:b@'],
  host: [...LOOPBACK, 'app.example', 'localhost.example', '127.0.0.1.example'],
  port: ['', ':8000', ':8001'],
  path: ['/cb', '/cb/', '/CB', '/cb?a=1'],
  fragment: ['', '', '#', '#a'],
}
let draws = 0
const pick = (options) =>
  options[createHash('sha256').update(`${draws++}`).digest().readUInt32BE() % options.length]
const someParts = () =>
  Object.fromEntries(Object.entries(PARTS).map(([name, options]) => [name, pick(options)]))
const uriOf = ({ scheme, login, host, port, path, fragment }) =>
  `${scheme}://${login}${host}${port}${path}${fragment}`

test('a URI is safe by its parts, whatever their case or padding', () => {
  for (let round = 0; round < 3000; round++) {
    const parts = someParts()
    const { scheme, host, login, fragment } = parts
    const goesSafely = scheme === 'http' ? LOOPBACK.includes(host) : /https|editor/.test(scheme)
    const plain = uriOf(parts)
    const uri = pick([plain, plain.toUpperCase(), ` ${plain}`, plain.replace(/^../, '$&\t')])
    expect(isSafeRedirectUri(uri), uri).toBe(goesSafely && !login && !fragment)
  }
})

test('a change to any part unregisters a URI, but for a port on loopback', () => {
  for (let round = 0; round < 3000; round++) {
    const scheme = pick(['https', 'http', 'editor'])
    const parts = { ...someParts(), scheme, login: '', fragment: '' }
    const name = pick(Object.keys(PARTS))
    const changed = { ...parts, [name]: pick(PARTS[name]) }
    const anyPort = name === 'port' && scheme !== 'editor' && LOOPBACK.includes(parts.host)
    const expected = anyPort || changed[name] === parts[name]
    const [registered, asked] = [uriOf(parts), uriOf(changed)]
    expect(isRegistered([registered], asked), `${registered} for ${asked}`).toBe(expected)
  }
})
