import { z } from 'zod'
import type { CookieConfig } from '../manifest.ts'
import { domain, hostAndPort, httpUrl, urlPath } from './addresses.ts'

const STATUS_RULE = 'Must be an HTTP status, from 100 to 599.'
const statuses = z
  .array(z.int(STATUS_RULE).min(100, STATUS_RULE).max(599, STATUS_RULE))
  .min(1, 'List at least one status.')

function hasGroup(pattern: string) {
  try {
    // The empty alternative always matches, and a match lists every group.
    return (new RegExp(`|${pattern}`).exec('')?.length ?? 0) > 1
  } catch {
    return false
  }
}

const identity = z
  .string()
  .refine(hasGroup, 'Must be a regular expression with a group, such as "login":"([^"]+)".')

/** Without `reconnect`, which is checked separately so that a bad recipe does not fail the plugin. */
export const cookieSchema = z.object({
  type: z.literal('cookie'),
  loginUrl: httpUrl,
  targetDomain: domain,
  cookieDomains: z.array(domain).optional(),
  loginHosts: z.array(hostAndPort).optional(),
  session: z
    .object({
      probe: z.object({ path: urlPath, alive: statuses, identity: identity.optional() }).optional(),
      dead: z.object({ status: statuses, redirectTo: urlPath.optional() }),
    })
    .optional(),
}) satisfies z.ZodType<CookieConfig>
