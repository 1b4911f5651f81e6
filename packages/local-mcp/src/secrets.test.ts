import { createMask } from '@workbench/common'
import { expect, test } from 'vitest'
import { secretsOf } from './secrets.ts'

const KEY = 'k93Jd81xQ7zP40vB'
const HEADERS = JSON.stringify({ Authorization: `Bearer ${KEY}`, 'Notion-Version': '2022-06-28' })
const masked = (text, { args = [], env = {}, values = {}, secrets = [] }) =>
  createMask(secretsOf({ args, env, secrets }, values)).text(text)

test.each([
  { args: ['--api-key', KEY] },
  { args: [`postgres://ann:${KEY}@db.example/main`] },
  { args: ['--header', `Authorization: Bearer ${KEY}`] },
  { args: [`--header=X-Api-Key:${KEY}`] },
  { args: [`https://api.example/mcp?mode=fast&api_key=${KEY}`] },
  { args: ['-e', `GITHUB_TOKEN=${KEY}`] },
  { env: { DSN: `Server=db;Password=${KEY};` } },
  { env: { HEADERS } },
  { values: { HEADERS } },
])('the key in %j is masked when it stands alone', (settings) => {
  expect(masked(`sent ${KEY}.`, settings)).toBe('sent [redacted].')
})

test('a secret that may be a setting is masked only if it looks like a key', () => {
  const values = {
    DEFAULT_PROJECT: 'marketing',
    LOGIN: 'ada@acme.example',
    MAGIC: KEY,
    DB_URL: 'db;pwd=sesame',
  }
  const text = Object.values(values).join(' ')
  const secrets = Object.keys(values).map((name) => ({ name, mayBeSetting: true }))
  expect(masked(text, { values, secrets })).toBe('marketing ada@acme.example [redacted] [redacted]')
  expect(masked(text, { values })).toBe('[redacted] [redacted] [redacted] [redacted]')
})

test('settings that are no keys stay in results', () => {
  const args = [
    'sort-key=creation_date',
    'key=/srv/k3ys/x81kd93',
    'https://a.example/?page=k93Jd81xQ7zP',
  ]
  const text = 'creation_date /srv/k3ys/x81kd93 k93Jd81xQ7zP 2022-06-28'
  expect(masked(text, { args, env: { HEADERS } })).toBe(text)
})
