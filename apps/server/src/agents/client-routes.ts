import { isOAuthError, OAUTH_PATHS, oauthError } from '@workbench/agent-auth'
import { createRateLimit, isCodedError, messageOf } from '@workbench/common'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import { limitBody, parseJson } from '../http/body.ts'
import { statusOf } from '../http/error-codes.ts'
import { apiHeaders } from '../http/headers.ts'
import { sourceOf } from '../http/source.ts'
import type { Services } from '../services.ts'

// Any page may call these: they read no cookie, so a page gains nothing that curl lacks.
const fromAnywhere = [
  cors({ allowMethods: ['POST'], exposeHeaders: ['retry-after', 'www-authenticate'] }),
  apiHeaders,
  limitBody(64, 'KiB'),
] as const

async function readForm(c: Context) {
  if (!/^application\/x-www-form-urlencoded/i.test(c.req.header('content-type') ?? '')) {
    throw oauthError('invalid_request', 'Send the body as application/x-www-form-urlencoded.')
  }
  const form = new URLSearchParams(await c.req.text())
  return { form, authorization: c.req.header('authorization') }
}

function parseMetadata(text: string): unknown {
  try {
    return parseJson(text)
  } catch (error) {
    throw oauthError('invalid_client_metadata', messageOf(error))
  }
}

/** OAuth clients read errors in OAuth's shape. Any other failure goes on to the app's handler. */
function sendOAuthError(error: Error, c: Context) {
  if (isCodedError(error) && error.code === 'RATE_LIMITED') {
    c.header('retry-after', String(error.details.retryAfterSec))
    return c.json({ error: 'too_many_requests', error_description: error.message }, 429)
  }
  if (isCodedError(error) && error.code === 'BODY_TOO_LARGE') {
    return c.json({ error: 'invalid_request', error_description: error.message }, 413)
  }
  if (!isOAuthError(error)) throw error
  const status = statusOf(error.code)
  if (status === 401) c.header('www-authenticate', 'Basic realm="workbench"')
  return c.json({ error: error.code, error_description: error.message }, status)
}

/** The endpoints that an OAuth client calls itself, with no browser. */
export function clientRoutes({ agents: { oauth }, settings }: Services) {
  const registrations = createRateLimit({ limit: 30, windowMs: 60_000 })

  return new Hono()
    .onError(sendOAuthError)
    .use(OAUTH_PATHS.register, ...fromAnywhere)
    .use(OAUTH_PATHS.token, ...fromAnywhere)
    .use(OAUTH_PATHS.revoke, ...fromAnywhere)
    .post(OAUTH_PATHS.register, async (c) => {
      registrations.hit(sourceOf(c, settings))
      return c.json(await oauth.register(parseMetadata(await c.req.text())), 201)
    })
    .post(OAUTH_PATHS.token, async (c) => c.json(await oauth.token(await readForm(c))))
    .post(OAUTH_PATHS.revoke, async (c) => {
      await oauth.revoke(await readForm(c))
      return c.json({})
    })
}
