import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import type { RawProxy } from '@workbench/proxy'
import { Hono } from 'hono'
import { ownOriginOnly, type Site } from '../http/site.ts'

interface Deps {
  proxy: RawProxy
  site: Site
}

/** Each door checks its own kind of token, and neither limits the size of a body. */
export function proxyOpenRoutes({ proxy, site }: Deps) {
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
