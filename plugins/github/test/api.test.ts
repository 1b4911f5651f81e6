import { validateManifest } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'
import * as tools from '../tools/index.ts'
import { API, github, issue, shop, withNext } from './github.ts'

const refusal = (status, body, headers = {}) => Response.json(body, { status, headers })

test('the manifest is valid', () => {
  expect(validateManifest(manifest)).toMatchObject({ problems: [] })
})

test.each(Object.values(tools))('$name describes itself and its arguments', (tool) => {
  expect(tool).toMatchObject({ integration: 'github', effect: expect.any(String) })
  expect(tool.keywords.length).toBeGreaterThan(0)
  const { properties } = tool.inputSchema.toJSONSchema({ io: 'input' })
  const described = (schema) => schema.description ?? schema.anyOf?.some(described)
  expect(Object.keys(properties).filter((name) => !described(properties[name]))).toEqual([])
})

test('sends the headers that GitHub asks for', async () => {
  const { request } = await github.run(tools.listBranches, shop, [])
  expect(request.headers).toEqual({
    accept: 'application/vnd.github+json',
    'user-agent': 'workbench',
    'x-github-api-version': '2022-11-28',
  })
})

test('follows the Link header, keeping the page size of the first call', async () => {
  const reply = withNext([issue()], 'state=open&per_page=1&after=Y3Vyc29y%3D&page=2')
  const first = await github.run(tools.listIssues, { ...shop, limit: 1 }, reply)
  const args = { ...shop, limit: 50, cursor: first.result.nextCursor }
  const { request, result } = await github.run(tools.listIssues, args, [issue({ number: 11 })])
  expect(request.path).toBe(`${API}/issues`)
  expect(request.query).toEqual({ state: 'open', per_page: '1', page: '2', after: 'Y3Vyc29y=' })
  expect(result).toEqual({ issues: [expect.objectContaining({ number: 11 })] })
})

test.each([
  [{ cursor: 'https://elsewhere.example/?page=2' }, 'cursor'],
  [{ owner: '..' }, 'another resource'],
  [{ owner: '../user' }, 'another resource'],
  [{ repo: 'acme/shop' }, 'name alone'],
])('refuses %j before sending anything', async (args, message) => {
  const { error } = await github.fail(tools.listBranches, { ...shop, ...args })
  expect(error).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringContaining(message) })
})

test('a name stays one segment of the path', async () => {
  const { request } = await github.run(tools.listBranches, { owner: 'a/b', repo: 'c?d#e' }, [])
  expect(request.path).toBe('/repos/a%2Fb/c%3Fd%23e/branches')
})

test.each([
  [404, { message: 'Not Found', status: '404' }, 'private repository'],
  [403, { message: 'Resource not accessible by personal access token' }, 'not accessible'],
  [
    422,
    { message: 'Validation Failed', errors: [{ field: 'assignees', code: 'invalid' }] },
    'Validation Failed; field: assignees; code: invalid',
  ],
])('explains a %i', async (status, body, message) => {
  const reply = refusal(status, body, { 'x-ratelimit-remaining': '4999' })
  const { error } = await github.fail(tools.createIssue, { ...shop, title: 'x' }, reply)
  expect(error).toMatchObject({ code: 'UPSTREAM_ERROR', details: { status } })
  expect(error.message).toContain(message)
})

const quota = (remaining) => ({
  date: new Date(1_800_000_000_000).toUTCString(),
  'x-ratelimit-remaining': remaining,
  'x-ratelimit-reset': '1800000300',
})

test.each([
  [403, 'Forbidden', quota('0'), 300],
  [403, 'Forbidden', { ...quota('12'), 'retry-after': '30' }, 30],
  [403, 'You have exceeded a secondary rate limit.', quota('12'), 60],
  [429, 'API rate limit exceeded', quota('0'), 300],
])('%i %s with %j is a rate limit', async (status, message, headers, retryAfterSec) => {
  const { error } = await github.fail(tools.getRepo, shop, refusal(status, { message }, headers))
  expect(error).toMatchObject({ code: 'RATE_LIMITED', details: { retryAfterSec } })
})
