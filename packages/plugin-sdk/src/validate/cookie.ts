import { z } from 'zod'
import type { CookieConfig } from '../manifest.ts'
import { domain, hostAndPort, httpUrl, urlPath } from './addresses.ts'

const STATUS_RULE = 'Must be an HTTP status, from 100 to 599.'
const statuses = z
  .array(z.int(STATUS_RULE).min(100, STATUS_RULE).max(599, STATUS_RULE))
  .min(1, 'List at least one status.')

/** Without `reconnect`, which is checked apart so that a bad one costs nothing else. */
export const cookieSchema = z.object({
  type: z.literal('cookie'),
  loginUrl: httpUrl,
  targetDomain: domain,
  cookieDomains: z.array(domain).optional(),
  loginHosts: z.array(hostAndPort).optional(),
  session: z
    .object({
      probe: z.object({ path: urlPath, alive: statuses }).optional(),
      dead: z.object({ status: statuses, redirectTo: urlPath.optional() }),
    })
    .optional(),
}) satisfies z.ZodType<CookieConfig>
