import type { Upload } from '@workbench/jots'
import { ACCESS_LEVELS } from '@workbench/store'
import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { type Authenticated, portalOnly } from '../http/auth.ts'
import { jsonBody, limitBody } from '../http/body.ts'
import { jotHeaders } from './headers.ts'
import type { JotsService } from './service.ts'
import { type VisitDeps, visitRoutes } from './visit-routes.ts'

const Sharing = z.strictObject({
  access: z.enum(ACCESS_LEVELS),
  password: z.string().optional(),
  was: z.enum(ACCESS_LEVELS).optional(),
})

interface Deps {
  jots: Pick<JotsService, 'owners'>
}

export function jotsOpenRoutes(deps: Deps & VisitDeps) {
  const { owners } = deps.jots
  return new Hono<{ Variables: { upload: Upload } }>()
    .use('/j/*', jotHeaders)
    .on(
      ['PUT', 'POST'],
      '/j/~upload/:token',
      // First, so that no stranger's body is read.
      async (c, next) => {
        const token = c.req.param('token')
        c.set('upload', await owners.takeUpload(token))
        await next()
        // A refused archive changed nothing, so the agent can mend it and send it again.
        if (c.res.status >= 400 && c.res.status < 500)
          await owners.returnUpload(token, c.var.upload)
      },
      limitBody(16),
      async (c) => {
        const gzipped = new Uint8Array(await c.req.arrayBuffer())
        return c.json(await owners.finishUpload(c.var.upload, gzipped))
      },
    )
    .route('/j', visitRoutes(deps))
}

export const jotsApiRoutes = ({ jots: { owners } }: Deps) =>
  new Hono<Authenticated>()
    .get('/jots', portalOnly, async (c) => c.json({ jots: await owners.list(c.var.caller.userId) }))
    .put('/jots/:name/access', portalOnly, jsonBody(Sharing), async (c) => {
      const jot = { userId: c.var.caller.userId, name: c.req.param('name') }
      return c.json(await owners.share({ ...jot, ...c.req.valid('json') }, actorOf(c)))
    })
    .delete('/jots/:name', portalOnly, async (c) => {
      await owners.delete(c.var.caller.userId, c.req.param('name'), actorOf(c))
      return c.json({ deleted: true })
    })
