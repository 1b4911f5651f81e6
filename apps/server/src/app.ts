import { Hono } from 'hono'
import { metricsRoute } from './activity/metrics-route.ts'
import { agentOAuthRoutes } from './agents/oauth-routes.ts'
import { fileLinkRoutes } from './files/link-routes.ts'
import { fileUploadRoute } from './files/routes.ts'
import { agentAuth, agentOrPortalAuth } from './http/auth.ts'
import { limitBody } from './http/body.ts'
import { errorHandler, sendError } from './http/errors.ts'
import { apiHeaders } from './http/headers.ts'
import { ownHostOnly, ownOriginOnly } from './http/site.ts'
import { jotsOpenRoutes } from './jots/routes.ts'
import { rightAddress } from './mcp/addresses.ts'
import { callbackRoutes } from './oauth/callback.ts'
import { portalRoutes } from './portal/routes.ts'
import { proxyOpenRoutes } from './proxy/routes.ts'
import { relayRoutes } from './relay/routes.ts'
import { remoteOpenRoutes } from './remote/routes.ts'
import { internalRoutes } from './replicas/routes.ts'
import { apiRoutes, peopleOpenRoutes } from './routes/api.ts'
import { healthRoutes } from './routes/health.ts'
import { mcpRoutes } from './routes/mcp.ts'
import { restRoutes } from './routes/rest.ts'
import type { Services } from './services.ts'
import { harRoute } from './sites/learning-routes.ts'

export function createApp(services: Services) {
  const { site, log, redact, agents, people } = services
  const agentDoor = [ownOriginOnly(site), agentAuth(agents), limitBody(16)] as const
  // It is mounted only where it may apply, so that a call to /mcp does not pass through it.
  const guessedAddress = rightAddress(site)

  return (
    new Hono()
      .onError(errorHandler(log, redact))
      .notFound((c) => sendError(c, { error: 'NOT_FOUND', message: 'There is no such route.' }))
      // Before the host check: a load balancer or a scraper names whatever address it dialled.
      .route('/', healthRoutes(services))
      .route('/', metricsRoute(services))
      .route('/', internalRoutes(services))
      .use(ownHostOnly(site))
      .use('/api/*', apiHeaders, ownOriginOnly(site), guessedAddress)
      .use('/mcp/:server/:more/*', guessedAddress)
      .route('/', peopleOpenRoutes(services))
      .route('/', agentOAuthRoutes(services))
      .route('/', callbackRoutes(services))
      .route('/', remoteOpenRoutes(services))
      .route('/', proxyOpenRoutes(services))
      .route('/', jotsOpenRoutes(services))
      .route('/', fileLinkRoutes(services))
      // From here on, a route under these paths is closed unless it is authenticated. A route above
      // that reads a body sets a limit of its own, since a stranger may be sending it.
      .use('/mcp/*', ...agentDoor)
      .use('/rest/*', ...agentDoor)
      .use('/api/*', agentOrPortalAuth(agents, people))
      .route('/api/files', fileUploadRoute(services))
      .route('/api/sites', harRoute(services))
      .use('/api/*', limitBody(1))
      .route('/', mcpRoutes(services))
      .route('/mcp', relayRoutes(services))
      .route('/rest', restRoutes(services))
      .route('/api', apiRoutes(services))
      .use(guessedAddress)
      .route('/', portalRoutes(services))
  )
}
