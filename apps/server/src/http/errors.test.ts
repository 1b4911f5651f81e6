import { CodedError } from '@workbench/common'
import { Hono } from 'hono'
import { expect, test, vi } from 'vitest'
import { errorHandler } from './errors.ts'

async function replyTo(code) {
  const log = { error: vi.fn() }
  const app = new Hono().onError(errorHandler(log, (text) => text)).get('/', () => {
    throw new CodedError(code, 'The cause.')
  })
  const response = await app.request('/')
  return { status: response.status, body: await response.json(), log }
}

test.each([
  ['INVALID_ARGS', 400],
  ['IS_A_TOTP_SEED', 400],
  ['EXPIRED', 409],
  ['STORE_UNKNOWN_USER', 409],
  ['PROVIDER_DOWN', 502],
  ['LEASE_LOST', 503],
])('%s reaches the caller with status %i and its message', async (code, status) => {
  expect(await replyTo(code)).toMatchObject({
    status,
    body: { error: code, message: 'The cause.' },
  })
})

test.each(['STORE_DAMAGED', 'INVALID_WIDGET', 'WIDGET_NOT_FOUND', 'constructor'])(
  'the message of %s goes to the log alone, however the code is spelled',
  async (code) => {
    const { status, body, log } = await replyTo(code)
    expect([status, body.error]).toEqual([500, 'INTERNAL_ERROR'])
    expect(body.message).not.toContain('The cause.')
    expect(log.error.mock.calls[0][0].stack).toContain('The cause.')
  },
)
