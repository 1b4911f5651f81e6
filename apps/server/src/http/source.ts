import { getConnInfo } from '@hono/node-server/conninfo'
import { sourceKey } from '@workbench/people'
import type { Context } from 'hono'
import type { Settings } from '../config/settings.ts'

/** Where a request came from, as a key for a rate limit. */
export const sourceOf = (c: Context, settings: Pick<Settings, 'TRUST_PROXY'>): string =>
  sourceKey({
    socketAddress: getConnInfo(c).remote.address,
    forwardedFor: c.req.header('x-forwarded-for'),
    proxies: settings.TRUST_PROXY,
  })
