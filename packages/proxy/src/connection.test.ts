import { expect, test } from 'vitest'
import { hasTypedHost, resolveBaseUrl } from './connection.ts'

const resolve = (template, config) => resolveBaseUrl(template, { getConfig: () => config })

test.each([
  ['{instance}/api/v4', { instance: 'https://git.test/' }, 'https://git.test/api/v4', true],
  ['https://{host}/v1', { host: 'a.test:8443' }, 'https://a.test:8443/v1', true],
  ['https://a.test/{team}', { team: 'x/y?' }, 'https://a.test/x%2Fy%3F', false],
])('%s is filled from the connection', async (template, config, href, isTyped) => {
  expect((await resolve(template, config)).href).toBe(href)
  expect(hasTypedHost(template)).toBe(isTyped)
})

test.each(['other.test/', 'other.test#', 'u@other.test?'])(
  '%s cannot end the host',
  async (site) => {
    await expect(resolve('https://{site}.a.test', { site })).rejects.toThrow(/not a plain http/)
  },
)

test('a missing field is named', async () => {
  await expect(resolve('https://{site}.a.test', {})).rejects.toThrow(/has no site/)
})

test.each(['.', '..'])('a field of %s cannot move the base', async (team) => {
  await expect(resolve('https://a.test/teams/{team}', { team })).rejects.toThrow(/team cannot be/)
})
