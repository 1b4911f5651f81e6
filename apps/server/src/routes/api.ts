import { Hono } from 'hono'
import { activityApiRoutes } from '../activity/routes.ts'
import { configRoute } from '../agents/config-route.ts'
import { grantRoutes } from '../agents/grant-routes.ts'
import { keyRoutes } from '../agents/key-routes.ts'
import { describedApiRoutes } from '../apis/routes.ts'
import { blockedDomainRoutes, browserApiRoutes } from '../browser/routes.ts'
import { cookieRoutes } from '../cookie/session-routes.ts'
import { vaultRoutes } from '../cookie/vault-routes.ts'
import { directoryRoutes } from '../directory/routes.ts'
import { fileRoutes } from '../files/routes.ts'
import { adminOnly } from '../http/auth.ts'
import { importRoutes } from '../import/routes.ts'
import { inspectRoutes } from '../inspect/routes.ts'
import { jotsApiRoutes } from '../jots/routes.ts'
import { localRoutes } from '../local/routes.ts'
import { oauthAppRoutes } from '../oauth/app-routes.ts'
import { oauthApiRoutes } from '../oauth/routes.ts'
import { adminRoutes } from '../people/admin-routes.ts'
import { oidcRoutes } from '../people/oidc-routes.ts'
import { sessionRoutes, signInRoutes } from '../people/session-routes.ts'
import { remoteApiRoutes } from '../remote/routes.ts'
import { scriptRoutes } from '../scripts/routes.ts'
import type { Services } from '../services.ts'
import { learningRoutes } from '../sites/learning-routes.ts'
import { loginRoutes } from '../sites/login-routes.ts'
import { siteRoutes } from '../sites/routes.ts'
import { toolChangeRoutes } from '../tool-changes/routes.ts'
import { approvalRoutes } from './approvals.ts'
import { ceilingRoutes } from './ceiling.ts'
import { connectLinkRoutes } from './connect-links.ts'
import { connectionRoutes } from './connections.ts'
import { integrationToolRoutes } from './integration-tools.ts'
import { integrationRoutes } from './integrations.ts'
import { linkFailures } from './link-failures.ts'
import { pluginRoutes } from './plugins.ts'

// The codes that the portal's pages explain.
export type { AuthorizeError } from '@workbench/agent-auth'
export type { ApiSettings } from '@workbench/apis'
export type { CallbackError } from '@workbench/auth-oauth'
export type { SignInErrorCode } from '@workbench/people'

// Hono infers the types of the portal's two clients from the routes.
export type Api = ReturnType<typeof apiRoutes>
export type PeopleOpenApi = ReturnType<typeof peopleOpenRoutes>

/** Mounted at the root, ahead of authentication. */
export const peopleOpenRoutes = (services: Services) =>
  new Hono()
    .route('/api/session', signInRoutes(services))
    .route('/api/auth/oidc', oidcRoutes(services))

/** Mounted at /api, behind authentication. */
export const apiRoutes = (services: Services) =>
  new Hono()
    // Ahead of the check for admins, since a member sets up the app of their own API.
    .route('/', oauthAppRoutes(services))
    .use('/admin/*', adminOnly)
    .route('/', linkFailures(services))
    .route('/', integrationRoutes(services))
    .route('/', integrationToolRoutes(services))
    .route('/', inspectRoutes(services))
    .route('/', connectionRoutes(services))
    .route('/', connectLinkRoutes(services))
    .route('/', approvalRoutes(services))
    .route('/', scriptRoutes(services))
    .route('/', ceilingRoutes(services))
    .route('/', pluginRoutes(services))
    .route('/session', sessionRoutes(services))
    .route('/admin/users', adminRoutes(services))
    .route('/agents', grantRoutes(services))
    .route('/keys', keyRoutes(services))
    .route('/', configRoute(services))
    .route('/', oauthApiRoutes(services))
    .route('/servers/import', importRoutes(services))
    .route('/', toolChangeRoutes(services))
    .route('/', remoteApiRoutes(services))
    .route('/local-servers', localRoutes(services))
    .route('/apis', describedApiRoutes(services))
    .route('/sites', siteRoutes(services))
    .route('/sites', learningRoutes(services))
    .route('/sites', loginRoutes(services))
    .route('/', browserApiRoutes(services))
    .route('/admin/blocked-domains', blockedDomainRoutes(services.browser))
    .route('/', cookieRoutes(services))
    .route('/', vaultRoutes(services))
    .route('/directory', directoryRoutes(services))
    .route('/files', fileRoutes(services))
    .route('/', jotsApiRoutes(services))
    .route('/', activityApiRoutes(services))
