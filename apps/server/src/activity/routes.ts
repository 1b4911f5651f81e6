import { Readable } from 'node:stream'
import { describeAction, exportCsv, readChoices, readPage } from '@workbench/activity'
import type { Filter, Store } from '@workbench/store'
import { type Context, Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import { type Authenticated, adminOnly, portalOnly } from '../http/auth.ts'
import { query } from '../http/body.ts'
import { AdminFilter, AdminPage, OwnFilter, OwnPage, toFilter } from './queries.ts'
import type { Activity } from './service.ts'

const PAGE_SIZE = 50
const SUMMARY_MS = 15 * 86_400_000

interface Deps {
  activity: Pick<Activity, 'flush'>
  store: Pick<Store, 'activity'>
}

/** Mounted at /api, behind authentication. */
export function activityApiRoutes({ activity, store: { activity: store } }: Deps) {
  // A call that has just ended is in the answer.
  const flushed = createMiddleware(async (_, next) => {
    await activity.flush()
    await next()
  })

  async function page(filter: Filter, asked: { before?: string; limit?: number }) {
    const { before, limit = PAGE_SIZE } = asked
    const { entries, next } = await readPage(store, filter, { before, limit })
    const described = entries.map((entry) => ({
      ...entry,
      description: entry.action && describeAction(entry.action),
    }))
    return { entries: described, next }
  }

  const csv = (c: Context, filter: Filter) =>
    c.body(Readable.toWeb(Readable.from(exportCsv(store, filter))) as ReadableStream, 200, {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="workbench-activity.csv"',
    })

  return new Hono<Authenticated>()
    .use('/activity/*', portalOnly, flushed)
    .get('/activity', query(OwnPage), async (c) => {
      const asked = c.req.valid('query')
      return c.json(await page(toFilter(asked, c.var.caller.userId), asked))
    })
    .get('/activity/export', query(OwnFilter), (c) =>
      csv(c, toFilter(c.req.valid('query'), c.var.caller.userId)),
    )
    .get('/activity/choices', async (c) => c.json(await readChoices(store, c.var.caller.userId)))
    .get('/activity/summary', async (c) =>
      c.json({ tallies: await store.tallies(c.var.caller.userId, Date.now() - SUMMARY_MS) }),
    )
    .use('/admin/activity/*', adminOnly, flushed)
    .get('/admin/activity', query(AdminPage), async (c) => {
      const asked = c.req.valid('query')
      return c.json(await page(toFilter(asked, asked.user), asked))
    })
    .get('/admin/activity/export', query(AdminFilter), (c) => {
      const asked = c.req.valid('query')
      return csv(c, toFilter(asked, asked.user))
    })
    .get('/admin/activity/choices', async (c) => c.json(await readChoices(store)))
}
