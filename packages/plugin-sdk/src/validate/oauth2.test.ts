import { expect, test } from 'vitest'
import { validateManifest } from './manifest.ts'

const fields = [
  { key: 'email', label: 'Email' },
  { key: 'site', label: 'Site', optional: true },
  { key: 'token', label: 'Token', secret: true },
]
const validate = (extra) =>
  validateManifest({
    name: 'wiki',
    version: '1.0.0',
    auth: {
      type: 'oauth2',
      authorizationUrl: 'https://example.com/authorize',
      tokenUrl: 'https://example.com/token',
      scopes: [],
      allowedHosts: ['example.com'],
      ...extra,
    },
  })

test('keeps every provider difference', () => {
  const differences = {
    family: 'example',
    clientAuth: 'basic',
    pkce: false,
    scopeParam: 'user_scope',
    scopeSeparator: ',',
    authorizationParams: { prompt: 'consent' },
    tokenPath: 'authed_user',
    deadToken: { errors: ['invalid_refresh_token'], statuses: [403] },
    redirectUriOnRefresh: true,
    revocation: { url: 'https://example.com/{client_id}', send: 'json', lastOfFamily: true },
    personalToken: { fields, basicUserField: 'email', allowedHosts: ['{site}.example.net'] },
  }
  expect(validate(differences)).toMatchObject({ integration: { auth: differences }, problems: [] })
})

const token = (extra) => ({ personalToken: { fields, ...extra } })

test.each([
  ['authorizationParams.state', { authorizationParams: { state: 'fixed' } }],
  ['deadToken.statuses[0]', { deadToken: { statuses: [503] } }],
  ['revocation.url', { revocation: { url: 'https://example.com/{token}' } }],
  ['instance.default', { instance: { label: 'Server', default: 'https://example.com/git' } }],
  ['personalToken.basicUserField', token({ basicUserField: 'site' })],
  ['personalToken.headerName', token({ basicUserField: 'email', headerName: 'X-Key' })],
  ['personalToken.allowedHosts[0]', token({ allowedHosts: ['{token}.example.net'] })],
  ['personalToken.allowedHosts[0]', token({ allowedHosts: ['{site}.net'] })],
  ['personalToken.fields[0].key', token({ fields: [{ ...fields[2], key: 'instance' }] })],
])('refuses a bad %s: %#', (field, extra) => {
  expect(validate(extra)).toMatchObject({
    problems: [{ severity: 'error', field: `auth.${field}` }],
  })
})
