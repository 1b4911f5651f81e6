import { importServers } from '@workbench/mcp-import'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Remote } from '../remote/service.ts'

const Import = z.strictObject({ text: z.string(), shared: z.boolean().default(false) })

/** Mounted at /api/servers/import, behind authentication. */
export const importRoutes = ({ remote }: { remote: Pick<Remote, 'servers'> }) =>
  new Hono<SignedIn>()
    .use(portalOnly)
    .post('/', jsonBody(Import), async (c) =>
      c.json(await importServers(remote.servers, actorOf(c), c.req.valid('json'))),
    )
