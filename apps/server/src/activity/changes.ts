import { isCodedError, type Logger, messageOf } from '@workbench/common'
import type { Context } from 'hono'
import { createMiddleware } from 'hono/factory'
import { matchedRoutes } from 'hono/route'
import { type Authenticated, inPortal } from '../http/auth.ts'
import type { People } from '../people/service.ts'
import type { ChangeRoute } from './change-route.ts'
import { type ChangeTableDeps, changeTable } from './change-table.ts'
import type { Activity } from './service.ts'

interface Deps {
  activity: Pick<Activity, 'recordChange'>
  people: Pick<People, 'visitorOf'>
  log: Logger
}

/** Records what each route in the table has changed. Mounted on /api/*, ahead of every route. */
export function recordChanges(deps: Deps & ChangeTableDeps) {
  const { activity, people, log } = deps
  const table = changeTable(deps)

  function routeOf(c: Context) {
    for (const { method, path } of matchedRoutes(c)) {
      const route = table[`${method} ${path}`]
      if (route) return { route, path }
    }
    return undefined
  }

  /** Authentication comes later, so this goes by the cookie. It only reads, and shows nothing. */
  async function noteBefore(c: Context, { before }: ChangeRoute, path: string) {
    if (!before) return ''
    const visitor = await people.visitorOf(c)
    const id = c.req.path.split('/')[path.split('/').indexOf(':id')] ?? ''
    try {
      return visitor && (await before({ c, userId: visitor.user.id, id: decodeURIComponent(id) }))
    } catch (error) {
      // The route is about to meet the same refusal, and to explain it.
      if (isCodedError(error) || error instanceof URIError) return undefined
      throw error
    }
  }

  /** A sign-in's callback is a navigation, which has a cookie but no caller. */
  async function actorOf(c: Context<Authenticated>) {
    const { caller, session } = c.var
    if (caller) return { actor: caller, door: session ? 'portal' : 'api' } as const
    const user = (await people.visitorOf(c))?.user
    return user && ({ actor: inPortal(user), door: 'portal' } as const)
  }

  return createMiddleware<Authenticated>(async (c, next) => {
    const { route, path = '' } = routeOf(c) ?? {}
    if (!route) return next()
    const startedAt = Date.now()
    const noted = await noteBefore(c, route, path)
    await next()
    if (c.res.status >= 400 || noted === undefined) return

    try {
      const by = await actorOf(c)
      if (!by) return
      for (const change of await route.after({ c, noted, userId: by.actor.userId, startedAt })) {
        await activity.recordChange({ ...change, ...by })
      }
    } catch (error) {
      // The change stands, and its answer may hold a key that is shown only once.
      log.error({ route: path, reason: messageOf(error) }, 'A change could not be recorded')
    }
  })
}
