import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { Hono } from 'hono'
import { ownOriginOnly } from '../http/site.ts'
import type { Services } from '../services.ts'

/** Each door checks its own kind of token, and neither limits the size of a body. */
export function proxyOpenRoutes({ proxy, site }: Services) {
  return new Hono<{ Bindings: HttpBindings }>()
    .all('/c/:integration/*', ownOriginOnly(site), async (c) => {
      await proxy.relayCurl(c.env)
      return RESPONSE_ALREADY_SENT
    })
    .all('/git/*', ownOriginOnly(site), async (c) => {
      await proxy.relayGit(c.env)
      return RESPONSE_ALREADY_SENT
    })
}
