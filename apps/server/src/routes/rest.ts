import { isFailure } from '@workbench/core'
import { ExecutionSchema, type Gateway, outcomeJson } from '@workbench/gateway'
import { Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import { sendError } from '../http/errors.ts'
import { writtenJson } from '../http/json.ts'

interface Deps {
  gateway: Pick<Gateway, 'executeJson'>
}

export const restRoutes = ({ gateway }: Deps) =>
  new Hono<Authenticated>().post('/:integration', jsonBody(ExecutionSchema.strict()), async (c) => {
    const { caller } = c.var
    const execution = {
      ...c.req.valid('json'),
      integration: c.req.param('integration'),
      door: 'rest' as const,
    }
    const outcome = await gateway.executeJson(caller, execution, c.req.raw.signal)
    return isFailure(outcome) ? sendError(c, outcome) : writtenJson(c, outcomeJson(outcome))
  })
