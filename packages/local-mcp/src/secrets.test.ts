import { createMask } from '@workbench/common'
import { expect, test } from 'vitest'
import { secretsOf } from './secrets.ts'

const KEY = 'k93Jd81xQ7zP40vB'
const HEADERS = JSON.stringify({ Authorization: `Bearer ${KEY}`, 'Notion-Version': '2022-06-28' })
const masked = (text, { args = [], env = {}, values = {} }) =>
  createMask(secretsOf({ args, env }, values)).text(text)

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

test('settings that are no keys stay in results', () => {
  const args = [
    'sort-key=creation_date',
    'key=/srv/k3ys/x81kd93',
    'https://a.example/?page=k93Jd81xQ7zP',
  ]
  const text = 'creation_date /srv/k3ys/x81kd93 k93Jd81xQ7zP 2022-06-28'
  expect(masked(text, { args, env: { HEADERS } })).toBe(text)
})
