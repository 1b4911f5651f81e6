import type { Sites } from '@workbench/sites'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { accountQuery, targetOf } from '../routes/connections.ts'

const Start = z.strictObject({ learn: z.boolean().optional() })
const Finish = z.strictObject({ force: z.boolean().optional() })
const Keep = z.strictObject({ seed: z.string().max(4096).optional() })
const NewRecipe = z.strictObject({
  recipe: z.custom<object | null>((it) => typeof it === 'object', 'Give a recipe, or null.'),
})

const requestOf = (c: Context<SignedIn>) => ({ ...targetOf(c), actor: actorOf(c) })

/** Mounted at /api/sites. Only a person logs in, or records or changes a recipe. */
export const loginRoutes = ({ sites }: { sites: Pick<Sites, 'logins' | 'editRecipe' | 'view'> }) =>
  new Hono<SignedIn>()
    .post('/:name/login', portalOnly, accountQuery, jsonBody(Start), async (c) =>
      c.json(await sites.logins.start({ ...requestOf(c), ...c.req.valid('json') })),
    )
    .get('/:name/login', portalOnly, accountQuery, async (c) =>
      c.json(await sites.logins.progress(requestOf(c))),
    )
    .post('/:name/login/finish', portalOnly, accountQuery, jsonBody(Finish), async (c) =>
      c.json(await sites.logins.finish({ ...requestOf(c), ...c.req.valid('json') })),
    )
    .post('/:name/login/keep', portalOnly, accountQuery, jsonBody(Keep), async (c) =>
      c.json(await sites.logins.keep({ ...requestOf(c), ...c.req.valid('json') })),
    )
    .delete('/:name/login', portalOnly, accountQuery, async (c) =>
      c.json(await sites.logins.end(requestOf(c))),
    )
    .put('/:name/recipe', portalOnly, jsonBody(NewRecipe), async (c) => {
      const [actor, name] = [actorOf(c), c.req.param('name')]
      await sites.editRecipe(actor, name, c.req.valid('json').recipe)
      return c.json(await sites.view(actor, name))
    })
