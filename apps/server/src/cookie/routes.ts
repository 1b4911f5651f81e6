import { Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import type { Services } from '../services.ts'
import { sessionRoutes } from './session-routes.ts'
import { vaultRoutes } from './vault-routes.ts'

/** Mounted at /api, behind authentication. */
export const cookieApiRoutes = (services: Services) =>
  new Hono<Authenticated>().route('/', sessionRoutes(services)).route('/', vaultRoutes(services))
