import { z } from 'zod'
import type { CookieConfig, CsrfRule } from '../manifest.ts'
import { domain, hostAndPort, httpUrl, urlPath } from './addresses.ts'
import { headerName } from './apikey.ts'
import { text } from './text.ts'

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

const ownHeader = headerName.refine(
  (name) => !/^(cookie|content-type)$/i.test(name),
  'This header has another job. Name the one in which the site expects the token.',
)
const fieldName = z
  .string()
  .regex(/^[^\p{Cc}"\\]+$/u, 'Must be the name of a form field, with no quote or backslash.')

const session = z
  .object({
    probe: z.object({ path: urlPath, alive: statuses, identity: identity.optional() }).optional(),
    dead: z.object({
      status: statuses.optional(),
      redirectTo: urlPath.optional(),
      content: text.max(1000, 'Must have 1,000 characters at most.').optional(),
    }),
  })
  .refine(({ probe, dead }) => probe || dead.status || dead.content, {
    path: ['dead'],
    error: 'Give `status` or `content`. It may be empty only beside a `probe`.',
  })
  .refine(({ dead }) => dead.status || !dead.redirectTo, {
    path: ['dead', 'status'],
    error: 'Missing: `redirectTo` needs the statuses of that redirect, such as [302].',
  })
  .refine(({ probe, dead }) => probe || !dead.content, {
    path: ['probe'],
    error: 'Missing: `dead.content` needs a probe, since any page may quote that text.',
  })

type CsrfSource = CsrfRule['from']

const csrfSource = z
  .object({
    cookie: z
      .string()
      .regex(/^[^\s;=]+$/, 'Must be the name of a cookie.')
      .optional(),
    meta: text.optional(),
    field: fieldName.optional(),
    page: urlPath.optional(),
  })
  .refine(
    ({ cookie, meta, field }) => [cookie, meta, field].filter(Boolean).length === 1,
    'Give exactly one of `cookie`, `meta` and `field`.',
  )
  .refine(({ meta, field, page }) => page || !(meta || field), {
    path: ['page'],
    error: 'Missing: the path of a page that holds the token, such as /settings.',
  })
  // The rules above leave only the forms of that type. A key that is `undefined` would mislead `in`.
  .transform(
    (from) => Object.fromEntries(Object.entries(from).filter(([, it]) => it)) as CsrfSource,
  )

const csrfRule = z
  .object({ from: csrfSource, header: ownHeader.optional(), field: fieldName.optional() })
  .refine(
    ({ header, field }) => header || field,
    'Say where the token goes: in a `header`, a form `field` or both.',
  )

const storageToken = z.object({
  storage: z.enum(['local', 'session'], 'Must be "local" or "session".').optional(),
  key: text,
  path: z.array(z.string(), 'Must be a list of keys, such as ["user", "token"].').optional(),
  header: ownHeader.optional(),
  prefix: z
    .string()
    .regex(/^[!-~]*$/, 'Must be one word, such as Bearer, or empty.')
    .optional(),
})

/** Without `reconnect`, which is checked separately so that a bad recipe does not fail the plugin. */
export const cookieSchema = z.object({
  type: z.literal('cookie'),
  loginUrl: httpUrl,
  targetDomain: domain,
  cookieDomains: z.array(domain).optional(),
  loginHosts: z.array(hostAndPort).optional(),
  session: session.optional(),
  csrf: z
    .array(
      csrfRule,
      'Must be a list of rules, such as [{from: {cookie: "_xsrf"}, header: "X-XSRFToken"}].',
    )
    .optional(),
  storageToken: storageToken.optional(),
}) satisfies z.ZodType<CookieConfig>
