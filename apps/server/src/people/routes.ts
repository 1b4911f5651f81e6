import { Hono } from 'hono'
import type { Services } from '../services.ts'
import { adminRoutes } from './admin-routes.ts'
import { oidcRoutes } from './oidc-routes.ts'
import { sessionRoutes, signInRoutes } from './session-routes.ts'

/** The type of the portal's client for signing in. */
export type PeopleOpenApi = ReturnType<typeof peopleOpenRoutes>

/** Mounted at the root, ahead of authentication. */
export const peopleOpenRoutes = (services: Services) =>
  new Hono()
    .route('/api/session', signInRoutes(services))
    .route('/api/auth/oidc', oidcRoutes(services))

/** Mounted at /api, behind authentication. */
export const peopleApiRoutes = (services: Services) =>
  new Hono().route('/session', sessionRoutes(services)).route('/admin/users', adminRoutes(services))
