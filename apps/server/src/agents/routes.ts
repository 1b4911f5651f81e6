import { Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import type { Services } from '../services.ts'
import { authorizeRoute } from './authorize-route.ts'
import { clientRoutes } from './client-routes.ts'
import { configRoute } from './config-route.ts'
import { discoveryRoutes } from './discovery-routes.ts'
import { grantRoutes } from './grant-routes.ts'
import { keyRoutes } from './key-routes.ts'

/** Mounted at the root, ahead of authentication. */
export const agentsOpenRoutes = (services: Services) =>
  new Hono()
    .route('/', discoveryRoutes(services))
    .route('/', authorizeRoute(services))
    .route('/', clientRoutes(services))

/** Mounted at /api, behind authentication. */
export const agentsApiRoutes = (services: Services) =>
  new Hono<Authenticated>()
    .route('/agents', grantRoutes(services))
    .route('/keys', keyRoutes(services))
    .route('/', configRoute(services))
