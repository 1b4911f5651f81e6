import { type AuthorizeError, isOAuthError, OAUTH_PATHS, oauthError } from '@workbench/agent-auth'
import { codeOf, createRateLimit, isCodedError, type Logger, messageOf } from '@workbench/common'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import type { Settings } from '../config/settings.ts'
import { limitBody, parseJson } from '../http/body.ts'
import { statusOf } from '../http/error-codes.ts'
import { apiHeaders } from '../http/headers.ts'
import type { Site } from '../http/site.ts'
import { sourceOf } from '../http/source.ts'
import type { People } from '../people/service.ts'
import type { Agents } from './service.ts'

interface Deps {
  agents: Pick<Agents, 'oauth'>
  people: Pick<People, 'visitorOf'>
  settings: Pick<Settings, 'TRUST_PROXY'>
  site: Site
  log: Logger
}

/** How a client that knows only an MCP URL finds out where to sign in. */
const discoveryRoutes = ({ agents: { oauth } }: Deps) =>
  new Hono()
    .use('/.well-known/*', cors({ allowMethods: ['GET'] }))
    .get(OAUTH_PATHS.serverMetadata, (c) => c.json(oauth.serverMetadata))
    .get(`${OAUTH_PATHS.resourceMetadata}/*`, (c) => {
      const metadata = oauth.resourceMetadata(c.req.url)
      return metadata ? c.json(metadata) : c.notFound()
    })

/** Checks a client's request, and sends the browser to the portal's consent page. */
function authorizeRoute({ agents, people, settings, site, log }: Deps) {
  const anonymousRequests = createRateLimit({ limit: 120, windowMs: 60_000 })
  const page = `${site.publicUrl}/authorize`
  const errorPage = (code: AuthorizeError) => `${page}?error=${code}`

  return new Hono().get(OAUTH_PATHS.authorize, apiHeaders, async (c) => {
    try {
      // Each request stores a row, hence the limit. It spares people who are signed in, so that a
      // stranger's flood from the same address cannot lock them out.
      if (!(await people.visitorOf(c))) anonymousRequests.hit(sourceOf(c, settings))
    } catch (error) {
      if (codeOf(error) !== 'RATE_LIMITED') throw error
      return c.redirect(errorPage('RATE_LIMITED'))
    }

    const outcome = await agents.oauth.authorize(new URL(c.req.url).searchParams)
    if ('requestId' in outcome) return c.redirect(`${page}/${outcome.requestId}`)
    if ('redirectTo' in outcome) return c.redirect(outcome.redirectTo)
    log.info({ code: outcome.error, reason: outcome.reason }, "An agent's sign-in was refused")
    return c.redirect(errorPage(outcome.error))
  })
}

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
function clientRoutes({ agents: { oauth }, settings }: Deps) {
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

/** The OAuth server at which agents sign in. Mounted at the root, ahead of authentication. */
export const agentOAuthRoutes = (deps: Deps) =>
  new Hono()
    .route('/', discoveryRoutes(deps))
    .route('/', authorizeRoute(deps))
    .route('/', clientRoutes(deps))
