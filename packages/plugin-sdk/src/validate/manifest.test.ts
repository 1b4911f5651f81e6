import { describe, expect, test } from 'vitest'
import { validateManifest, validateRecipe } from '../index.ts'

const secret = { key: 'token', label: 'Token', secret: true }
const region = { key: 'region', label: 'Region', options: ['us', 'eu'] }
const allowedHosts = ['api.example.com']
const apikey = { type: 'apikey', headerName: 'X-Key', fields: [secret, region], allowedHosts }
const oauth2 = {
  type: 'oauth2',
  authorizationUrl: 'https://example.com/authorize',
  tokenUrl: 'https://example.com/token',
  scopes: ['read'],
  instance: { label: 'Server', default: 'https://example.com' },
  allowedHosts,
}
const cookie = {
  type: 'cookie',
  loginUrl: 'https://app.example.com/login',
  targetDomain: 'app.example.com',
  loginHosts: ['sso.internal:8443'],
  session: { probe: { path: '/me', alive: [200] }, dead: { status: [302], redirectTo: '/login' } },
}
const recipe = {
  credentials: [{ key: 'password', label: 'Password', secret: true }],
  allowHosts: ['sso.example.org'],
  timeoutMs: 120_000,
  steps: [
    { goto: 'loginUrl' },
    { goto: 'https://eu.sso.example.org/start?x=1' },
    { waitFor: 'text=Sign in', optional: true, timeoutMs: 500 },
    { fill: '#pw', value: '{{cred:password}}{{totp:password}}' },
    { press: 'Enter' },
    { click: 'button' },
    { waitUrl: '/' },
  ],
}
const manifest = (auth, rest = {}) => ({ name: 'desk', version: '1.0.0', auth, ...rest })
const summary = ({ problems }) => problems.map((it) => `${it.severity} ${it.field}`)

describe('validateManifest', () => {
  test.each([
    manifest({ type: 'none' }, { logo: 'img/logo.svg', categories: ['support'] }),
    manifest(apikey, { proxy: { baseUrl: 'https://{region}.example.com/v1', deny: ['/keys'] } }),
    manifest(oauth2, { proxy: { baseUrl: '{instance}/api/v4' } }),
    manifest(oauth2, {
      proxy: { baseUrl: () => 'https://a.test', deny: ['oauth.*', '/a/*/b/**'] },
    }),
    manifest(oauth2, { git: { baseUrl: '{instance}', username: 'oauth2', tokenUsername: 'pat' } }),
    manifest({ ...cookie, reconnect: recipe }),
    manifest(cookie, { pinnedOrigins: ['https://app.example.com', 'http://10.0.0.5:8080'] }),
    manifest({
      ...apikey,
      allowedHosts: [
        '.Example.com.',
        'a.test:8443',
        'http://10.0.0.5:80',
        '[::1]:3000',
        'bücher.de',
      ],
    }),
  ])('accepts a valid manifest unchanged: %#', (input) => {
    expect(validateManifest(input)).toEqual({ integration: input, problems: [] })
  })

  test.each([
    ...['', '..', 'a/b', 'a b', '-a', 'a'.repeat(65)].map((name) => ['name', apikey, { name }]),
    ['version', apikey, { version: undefined }],
    ['pinnedOrigins', apikey, { pinnedOrigins: ['https://example.com'] }],
    ['pinnedOrigins', cookie, { pinnedOrigins: [] }],
    ['pinnedOrigins[0]', cookie, { pinnedOrigins: ['https://example.com/app'] }],
    ['logo', apikey, { logo: '../secret.svg' }],
    ['logo', apikey, { logo: 'https://example.com/logo.svg' }],
    ['proxy.baseUrl', apikey, { proxy: { baseUrl: 'example.com' } }],
    ['proxy.baseUrl', apikey, { proxy: { baseUrl: 'https://example.com/{token}' } }],
    ['proxy.baseUrl', apikey, { proxy: { baseUrl: 'https://example.com/v1?key=1' } }],
    ['proxy.baseUrl', apikey, { proxy: {} }],
    ...['', '/', '/a/**b', '/a/../b', '/a?b=1', '/a/{id}', '/a%2Fb', 'https://a.test/b'].map(
      (glob) => ['proxy.deny[0]', apikey, { proxy: { baseUrl: 'https://a.test', deny: [glob] } }],
    ),
    ['git.baseUrl', apikey, { git: { baseUrl: 'https://{token}.a.test', username: 'x' } }],
    ['git.username', apikey, { git: { baseUrl: 'https://a.test', username: 'x:y' } }],
    ['git', { type: 'none' }, { git: { baseUrl: 'https://a.test', username: 'x' } }],
    ['auth.type', { type: 'basic' }],
    ['auth.headerName', { ...apikey, headerName: 'Authorization: Bearer' }],
    ['auth.headerName', { ...apikey, headerName: 'Host' }],
    ['auth.fields', { ...apikey, fields: [region] }],
    ['auth.fields', { ...apikey, fields: [secret, { ...secret, key: 'other' }] }],
    ['auth.fields[2].key', { ...apikey, fields: [secret, region, region] }],
    ['auth.fields[0].optional', { ...apikey, fields: [{ ...secret, optional: true }] }],
    ['auth.allowedHosts', { ...apikey, allowedHosts: [] }],
    ...['*.a.com', 'a.com/v1', 'https://a.com', 'a.com:99999', 'u@a.com', ' a.com', '.'].map(
      (host) => ['auth.allowedHosts[0]', { ...apikey, allowedHosts: [host] }],
    ),
    ['auth.tokenUrl', { ...oauth2, tokenUrl: 'javascript:alert(1)' }],
    ['auth.tokenUrl', { ...oauth2, tokenUrl: 'https://u:p@example.com/' }],
    ['auth.scopes', { ...oauth2, scopes: 'read' }],
    ['auth.targetDomain', { ...cookie, targetDomain: 'https://app.example.com' }],
    ['auth.session.dead.status[0]', { ...cookie, session: { dead: { status: [4010] } } }],
  ])('refuses a bad %s: %#', (field, auth, rest = {}) => {
    const result = validateManifest(manifest(auth, rest))
    expect(result.integration).toBeUndefined()
    expect(summary(result)).toEqual([`error ${field}`])
  })

  test('warns of unknown fields', () => {
    const auth = { type: 'apikey', headerName: 'X', fields: [{ ...secret, hint: 1 }], hosts: [] }
    const result = validateManifest(manifest(auth, { title: 'Desk' }))
    expect(summary(result)).toEqual([
      'warning auth.fields[0].hint',
      'warning auth.hosts',
      'warning title',
    ])
    expect(result.integration).not.toHaveProperty('title')
  })

  test('never throws', () => {
    const revoked = Proxy.revocable({}, {})
    revoked.revoke()
    const endless = () => new Proxy({ a: 1, b: 1, c: 1, d: 1 }, { get: endless })
    const hostile = [revoked.proxy, endless(), new Array(2 ** 32 - 1), null, 1n, Symbol(), () => {}]
    for (const value of hostile.flatMap((it) => [it, manifest(it)])) {
      const result = validateManifest(value)
      expect(result.integration).toBeUndefined()
      expect(result.problems[0].severity).toBe('error')
    }
  })

  test('names a getter that throws, and survives a cycle', () => {
    const auth = {
      get type() {
        throw new Error('no env')
      },
    }
    expect(validateManifest(manifest(auth)).problems).toEqual([
      { severity: 'error', field: 'auth.type', message: 'Cannot be read: no env' },
    ])
    const cyclic = manifest(apikey)
    cyclic.self = cyclic
    expect(summary(validateManifest(cyclic))).toEqual(['warning self'])
  })
})

describe('recipes', () => {
  test.each([
    ['', {}],
    ['', { click: 'a', press: 'Enter' }],
    ...[
      '//evil.test',
      '/\\evil.test',
      '/a b',
      '/\t/x',
      'file:///x',
      'login',
      'https://evil.test/',
    ].map((goto) => ['.goto', { goto }]),
    ['.goto', { goto: 'https://notapp.example.com/' }],
    ['.goto', { goto: '/login?pw={{cred:password}}' }],
    ['.waitUrl', { waitUrl: 'loginUrl' }],
    ['.value', { fill: '#a' }],
    ['.value', { fill: '#a', value: '{{cred:user}}' }],
    ['.value', { fill: '#a', value: '{{totp:seed}}' }],
    ['.value', { fill: '#a', value: '{{ cred: password }}' }],
    ['.fill', { fill: 'text=Name', value: 'x' }],
    ['.timeoutMs', { click: 'a', timeoutMs: 0 }],
  ])('drops only the recipe for a bad step%s: %j', (field, step) => {
    const reconnect = { ...recipe, steps: [{ goto: '/' }, step] }
    const result = validateManifest(manifest({ ...cookie, reconnect }))
    expect(result.integration.auth).toEqual(cookie)
    expect(summary(result)).toEqual([`warning auth.reconnect.steps[1]${field}`])
    expect(result.problems[0].message).toMatch(/^Step 2: /)
  })

  test('needs session.dead, steps and a bounded run', () => {
    const { problems } = validateRecipe(recipe, { ...cookie, session: undefined })
    expect(problems).toEqual([
      { severity: 'error', message: expect.stringContaining('session.dead') },
    ])
    expect(summary(validateRecipe({ steps: [], timeoutMs: 120_001 }, cookie))).toEqual([
      'error steps',
      'error timeoutMs',
    ])
  })

  test('keeps a recipe that only has an unknown field', () => {
    const result = validateRecipe({ steps: [{ click: 'a', timeout: 5 }] }, cookie)
    expect(result.recipe).toEqual({ steps: [{ click: 'a' }] })
    expect(summary(result)).toEqual(['warning steps[0].timeout'])
  })
})
