import { CodedError, readAtMost } from '@workbench/common'
import type { Gateway } from '@workbench/gateway'
import type { Ceiling } from '@workbench/policy'
import type { Sites } from '@workbench/sites'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { exactJson } from '../http/json.ts'
import { accountQuery } from '../routes/connections.ts'

const MAX_HAR_MIB = 100

const Name = z.string().max(100)
const Description = z.string().max(2000)
const Edit = z.strictObject({
  name: Name.optional(),
  description: Description.optional(),
  effect: z.enum(['read', 'write', 'destructive']).optional(),
  arguments: z
    .record(
      z.string(),
      z.strictObject({ name: Name, description: Description, fixed: z.boolean() }).partial(),
    )
    .optional(),
})
const Trial = z.strictObject({ args: z.unknown().optional() })

interface Deps {
  sites: Pick<Sites, 'learning'>
  gateway: Pick<Gateway, 'execute'>
  ceiling: Pick<Ceiling, 'over'>
}

const managerOf = (c: Context<SignedIn>) => ({ actor: actorOf(c), name: c.req.param('name') ?? '' })
const indexOf = (c: Context<SignedIn>) => Number(c.req.param('index'))

/** Mounted at /api/sites. Only a person records a job, or changes what came of it. */
export const learningRoutes = ({ sites: { learning }, gateway, ceiling }: Deps) =>
  new Hono<SignedIn>()
    .use(portalOnly)
    .post('/:name/recording', accountQuery, async (c) =>
      c.json(await learning.startRecording(managerOf(c), c.req.query('account'))),
    )
    .post('/:name/recording/stop', async (c) =>
      exactJson(c, await learning.stopRecording(managerOf(c))),
    )
    .delete('/:name/recording', async (c) => {
      await learning.cancelRecording(managerOf(c))
      return c.json({ cancelled: true })
    })
    .get('/:name/drafts', async (c) => exactJson(c, await learning.drafts(managerOf(c))))
    .delete('/:name/drafts', async (c) => {
      await learning.discardDrafts(managerOf(c))
      return c.json({ deleted: true })
    })
    .patch('/:name/drafts/:index', jsonBody(Edit), async (c) =>
      exactJson(c, await learning.editDraft(managerOf(c), indexOf(c), c.req.valid('json'))),
    )
    // A draft that fails is what the person came to see, so either outcome is a 200.
    .post('/:name/drafts/:index/try', accountQuery, jsonBody(Trial), async (c) => {
      const unlisted = await learning.openDraft(managerOf(c), indexOf(c))
      const caller = { ...c.var.caller, policy: await ceiling.over({}) }
      const execution = {
        tool: unlisted.tool.name,
        args: c.req.valid('json').args,
        account: c.req.query('account'),
        door: 'portal' as const,
        unlisted,
      }
      return exactJson(c, { outcome: await gateway.execute(caller, execution, c.req.raw.signal) })
    })
    .post('/:name/drafts/:index/save', async (c) =>
      c.json(await learning.saveDraft(managerOf(c), indexOf(c))),
    )
    .patch('/:name/tools/:tool', jsonBody(Edit), async (c) =>
      c.json(await learning.editTool(managerOf(c), c.req.param('tool'), c.req.valid('json'))),
    )
    .delete('/:name/tools/:tool', async (c) => {
      await learning.removeTool(managerOf(c), c.req.param('tool'))
      return c.json({ removed: true })
    })

const tooLarge = () =>
  new CodedError(
    'BODY_TOO_LARGE',
    `A HAR file may have ${MAX_HAR_MIB} MiB. Clear the browser's network log before the job, and save it again.`,
  )

/** Mounted at /api/sites, ahead of the limit on bodies. */
export const harRoute = ({ sites: { learning } }: Pick<Deps, 'sites'>) =>
  new Hono<SignedIn>().post('/:name/recording/har', portalOnly, async (c) => {
    const maxBytes = MAX_HAR_MIB * 2 ** 20
    if (Number(c.req.header('content-length')) > maxBytes) throw tooLarge()
    const read = () => readAtMost(c.req.raw.body, maxBytes, tooLarge)
    return exactJson(c, await learning.readHar(managerOf(c), read))
  })
