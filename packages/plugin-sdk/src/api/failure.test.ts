import { expect, test } from 'vitest'
import { throwIfFailed } from './failure.ts'

function failure(init, body, rules = {}) {
  try {
    throwIfFailed({ name: 'Desk', ...rules }, new Response(null, init), body)
  } catch (error) {
    return error
  }
}

test.each([
  ['Asana', { errors: [{ message: 'No task', help: 'See the docs' }] }, 'No task'],
  ['Bitbucket', { type: 'error', error: { message: 'Bad', detail: 'Why' } }, 'Bad; Why'],
  ['Confluence', { errors: [{ status: 400, code: 'X', title: 'No page' }] }, 'No page'],
  ['Jira', { errorMessages: [], errors: { summary: 'Required' } }, 'summary: Required'],
  [
    'GitHub',
    { message: 'Invalid', errors: [{ field: 'base', code: 'missing' }] },
    'Invalid; field: base; code: missing',
  ],
  ['GitLab', { message: { title: ['is blank'], ref: ['is bad'] } }, 'title: is blank; ref: is bad'],
  ['Google', { error: { code: 400, message: 'Bad', errors: [{ message: 'Bad' }] } }, 'Bad'],
  ['a proxy', 'Bad\n  request', 'Bad request'],
])('reads the error shape of %s', (_, body, message) => {
  expect(failure({ status: 400 }, body)).toMatchObject({
    code: 'UPSTREAM_ERROR',
    message: `Desk answered 400: ${message}`,
    details: { status: 400 },
  })
})

test('an empty failure and an unfollowed redirect give their status', () => {
  expect(failure({ status: 502 }).message).toBe('Desk answered 502.')
  expect(failure({ status: 302 }).details).toEqual({ status: 302 })
  expect(failure({ status: 200 }, { message: 'Merged' })).toBeUndefined()
})

test('a long message is cut between words, and keeps the hint of a hook', () => {
  const body = { message: `${'word '.repeat(118)}token-0123456789abcdef ${'more '.repeat(9999)}` }
  const errorMessage = (_, found) => `${found} Try another id.`
  const { message } = failure({ status: 400 }, body, { errorMessage })
  expect(message).toMatch(/word … Try another id\.$/)
  expect(message).not.toContain('token-')
  const fromHook = failure({ status: 400 }, body, { errorMessage: (reply) => reply.body.message })
  expect(fromHook.message.length).toBeLessThan(1100)
})

const date = 'Tue, 01 Dec 2026 12:00:00 GMT'
const inSeconds = (seconds) => String(Date.parse(date) / 1000 + seconds)

test.each([
  [{ 'retry-after': '7', 'x-ratelimit-reset': inSeconds(90) }, 7],
  [{ 'retry-after': 'Tue, 01 Dec 2026 12:00:20 GMT' }, 20],
  [{ 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(90) }, 90],
  [{ 'x-ratelimit-remaining': '12', 'x-ratelimit-reset': inSeconds(900) }, 60],
  [{ 'x-ratelimit-reset': '2026-12-01T12:02:00Z' }, 120],
  [{ 'ratelimit-reset': inSeconds(30) }, 30],
  [{ 'ratelimit-reset': inSeconds(-30) }, 1],
  [{ 'retry-after': 'soon' }, 60],
  [{}, 60],
])('a 429 with %j waits %i s', (headers, retryAfterSec) => {
  expect(failure({ status: 429, headers: { date, ...headers } })).toMatchObject({
    code: 'RATE_LIMITED',
    details: { status: 429, retryAfterSec },
  })
})

test('a 403 is a rate limit only when the provider says so', () => {
  const rules = { isRateLimited: ({ body }) => body.reason === 'rateLimitExceeded' }
  expect(failure({ status: 403 }, { reason: 'rateLimitExceeded' }, rules).code).toBe('RATE_LIMITED')
  expect(failure({ status: 403 }, 'Forbidden', rules).code).toBe('UPSTREAM_ERROR')
})
