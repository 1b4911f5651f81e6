import { OAUTH_PATHS } from '@workbench/agent-auth'
import { Hono } from 'hono'
import { cors } from 'hono/cors'
import type { Services } from '../services.ts'

/** How a client that knows only an MCP URL finds out where to sign in. */
export const discoveryRoutes = ({ agents: { oauth } }: Services) =>
  new Hono()
    .use('/.well-known/*', cors({ allowMethods: ['GET'] }))
    .get(OAUTH_PATHS.serverMetadata, (c) => c.json(oauth.serverMetadata))
    .get(`${OAUTH_PATHS.resourceMetadata}/*`, (c) => {
      const metadata = oauth.resourceMetadata(c.req.url)
      return metadata ? c.json(metadata) : c.notFound()
    })
