import { isCodedError } from '@workbench/common'
import type { ConnectLinks, Definitions } from '@workbench/core'
import { Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { targetOf } from './connections.ts'

/** The steps by which a person connects an account. The OAuth callbacks report for themselves. */
const STEPS = [
  '/auth/apikey/:name',
  '/auth/plugin/:name/start',
  '/servers/:name/sign-in',
  '/auth/cookie/:name/start',
  '/auth/cookie/:name/capture',
  '/integrations/:name/session/import',
]

interface Deps {
  connectLinks: Pick<ConnectLinks, 'attempted'>
  definitions: Pick<Definitions, 'get'>
}

/** Tells an agent that waits at a connect link how its person's latest step went. Mount it first. */
export const linkFailures = ({ connectLinks, definitions }: Deps) =>
  new Hono<Authenticated>().on('POST', STEPS, async (c, next) => {
    const target = targetOf(c)
    await next()
    if (!c.var.session || !(await definitions.get(target.userId, target.integration))) return
    const { error } = c
    const { code, message } = isCodedError(error)
      ? error
      : { code: 'SIGN_IN_FAILED', message: "workbench failed. The server's log has the cause." }
    await connectLinks.attempted(target, error && { code, message })
  })
