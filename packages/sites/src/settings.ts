import { canonical } from '@workbench/auth-cookie'
import { type Actor, CodedError } from '@workbench/common'
import { requireAdmin } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { validateManifest } from '@workbench/plugin-sdk'
import { keysInUrl, parseUrl } from '@workbench/remote-mcp'
import { z } from 'zod'
import type { SiteSpec } from './spec.ts'
import type { SiteSettings } from './views.ts'

const text = (most: number) => z.string().trim().max(most).optional()
const Settings = z.strictObject({
  url: text(2000),
  displayName: text(100),
  description: text(500),
  loginHosts: z.array(z.string().trim().max(300)).max(20).optional(),
}) satisfies z.ZodType<SiteSettings>

const invalid = (path: string, message: string) =>
  new CodedError('INVALID_REQUEST', `${path}: ${message}`, {
    details: { issues: [{ path, message }] },
  })

export interface SettingsDeps {
  egress: Pick<Egress, 'checkPublic'>
  /** workbench's own origins. */
  ownOrigins: ReadonlySet<string>
}

/** Some apps print an address that logs its visitor in, and everyone who uses the site sees this one. */
function withoutKeys(url: URL): URL {
  const parameters = url.search.slice(1).split('&')
  url.search = parameters.filter((it) => keysInUrl(`${url.origin}?${it}`).length === 0).join('&')
  return url
}

/** All that a login showed belongs to its origin, so a site that moves is learned again. */
function at(url: URL, before?: SiteSpec): SiteSpec {
  const { href, origin, hostname } = url
  if (before?.gaps && new URL(before.url).origin === origin) return { ...before, url: href }
  const { displayName, description, learned } = { ...before }
  const auth = {
    type: 'cookie',
    loginUrl: href,
    targetDomain: canonical(hostname),
    loginHosts: before?.auth.loginHosts,
  } as const
  return { url: href, displayName, description, origins: [origin], auth, learned }
}

/** The spec that a person's settings make. A recipe, a probe and learned tools come by routes of their own. */
export async function parseSettings(
  { egress, ownOrigins }: SettingsDeps,
  given: unknown,
  actor: Actor,
  before?: SiteSpec,
): Promise<SiteSpec> {
  const parsed = Settings.safeParse(given)
  if (!parsed.success) {
    const [issue] = parsed.error.issues
    throw invalid(issue?.path.join('.') || 'settings', issue?.message ?? '')
  }
  const { url: typed, loginHosts, ...names } = parsed.data
  const url = typed ? withoutKeys(new URL(parseUrl(typed))) : undefined
  if (url && ownOrigins.has(url.origin)) throw invalid('url', 'It points at workbench itself.')
  if (url && !actor.admin) await egress.checkPublic(url)
  const moved = url ? at(url, before) : before
  if (!moved) throw invalid('url', "Give the website's address.")

  const spec = { ...moved }
  if (names.displayName !== undefined) spec.displayName = names.displayName || undefined
  if (names.description !== undefined) spec.description = names.description || undefined
  if (loginHosts && String(loginHosts) !== String(spec.auth.loginHosts ?? [])) {
    requireAdmin(actor, 'let a login reach private hosts')
    spec.auth = { ...spec.auth, loginHosts }
    const { problems } = validateManifest({ name: 'site', version: '1', auth: spec.auth })
    const problem = problems.find((it) => it.field?.includes('loginHosts'))
    if (problem) throw invalid('loginHosts', 'Write each as host or host:port.')
  }
  return spec
}
