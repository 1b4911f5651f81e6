import { Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { type Authenticated, managesConnections, portalOnly } from '../http/auth.ts'
import { jsonBody, query } from '../http/body.ts'
import { accountQuery, targetOf } from '../routes/connections.ts'
import type { Cookies } from './service.ts'

type ImportBody = { cookies: unknown[] } | { text: string } | unknown[]

/** Types the body for the portal's client. It may as well be a raw file, so it is read as text. */
const importBody = createMiddleware<object, string, { in: { json: ImportBody } }>((_, next) =>
  next(),
)

const connectQuery = query(
  z.object({ account: z.string().optional(), force: z.stringbool().optional() }),
)

interface Deps {
  cookies: Cookies
}

export const cookieRoutes = ({ cookies }: Deps) =>
  new Hono<Authenticated>()
    .post('/auth/cookie/:name/start', portalOnly, accountQuery, async (c) =>
      c.json(await cookies.start(targetOf(c))),
    )
    .post('/auth/cookie/:name/capture', portalOnly, connectQuery, async (c) => {
      const request = { ...targetOf(c), force: c.req.valid('query').force, actor: actorOf(c) }
      return c.json({ connected: true, ...(await cookies.capture(request)) })
    })
    .post('/auth/cookie/:name/cancel', portalOnly, accountQuery, async (c) => {
      await cookies.cancel(targetOf(c))
      return c.json({ cancelled: true })
    })
    .post(
      '/integrations/:name/session/import',
      managesConnections,
      connectQuery,
      importBody,
      async (c) => {
        const request = { ...targetOf(c), force: c.req.valid('query').force, actor: actorOf(c) }
        const imported = await cookies.import(request, await c.req.text())
        return c.json({ connected: true, ...imported })
      },
    )
    .get('/integrations/:name/session/export', portalOnly, accountQuery, async (c) =>
      c.json(await cookies.export(targetOf(c), actorOf(c))),
    )
    .put(
      '/integrations/:name/session/shared',
      portalOnly,
      accountQuery,
      jsonBody(z.strictObject({ shared: z.boolean() })),
      async (c) => {
        const { shared } = c.req.valid('json')
        await cookies.share(targetOf(c), shared, actorOf(c))
        return c.json({ shared })
      },
    )
    .get('/integrations/:name/reconnect', portalOnly, accountQuery, async (c) =>
      c.json(await cookies.status(targetOf(c))),
    )
    .post('/integrations/:name/reconnect/test', portalOnly, accountQuery, async (c) =>
      c.json(await cookies.test(targetOf(c), actorOf(c))),
    )
    .put(
      '/integrations/:name/reconnect/bindings',
      portalOnly,
      accountQuery,
      jsonBody(z.strictObject({ bindings: z.record(z.string(), z.string().nullable()) })),
      async (c) => {
        const { bindings } = c.req.valid('json')
        return c.json({ bindings: await cookies.bind(targetOf(c), bindings, actorOf(c)) })
      },
    )
