import { isFailure } from '@workbench/core'
import { ExecutionSchema, type Gateway } from '@workbench/gateway'
import { Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { sendError } from '../http/errors.ts'
import { exactJson } from '../http/json.ts'

interface Deps {
  gateway: Pick<Gateway, 'execute'>
}

export const restRoutes = ({ gateway }: Deps) =>
  new Hono<Authenticated>().post('/:integration', jsonBody(ExecutionSchema.strict()), async (c) => {
    const { caller } = c.var
    const execution = {
      ...c.req.valid('json'),
      integration: c.req.param('integration'),
      door: 'rest' as const,
    }
    const outcome = await gateway.execute(caller, execution, c.req.raw.signal)
    return isFailure(outcome) ? sendError(c, outcome) : exactJson(c, outcome)
  })
