import { createCache, hashToken } from '@workbench/common'
import { defineApi, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { failureRules } from './errors.ts'

export type ProductName = 'Jira' | 'Confluence'

export interface Site {
  name: string
  /** Where people open it, such as `https://acme.atlassian.net`. */
  url: string
  /** Absent for an unscoped API token, which goes straight to `url`. */
  cloudId?: string
}

interface Resource {
  id: string
  name: string
  url: string
  scopes: string[]
}

const GATEWAY = 'https://api.atlassian.com'
const atlassian = defineApi({ ...failureRules('Atlassian'), baseUrl: GATEWAY })
const cache = createCache<Site[]>({ ttlMs: 10 * 60_000, maxEntries: 10_000 })

/** The sites on which this connection can use the product. Never empty. */
export async function sitesOf(ctx: ToolContext, product: ProductName): Promise<Site[]> {
  const config = ctx.getConfig()
  // A context does not name its account, but no two accounts have the same token.
  const key = hashToken(JSON.stringify([ctx.userId, product, config, await ctx.getToken()]))
  const sites = await cache.get(key, () =>
    config.authMethod === 'token' ? siteOfApiToken(ctx) : sitesOfGrant(ctx, product),
  )
  if (sites) return sites
  const message = `This sign-in covers no ${product} site. Connect again, and choose a site that has ${product}.`
  throw new ToolError('NOT_CONNECTED', message)
}

async function sitesOfGrant(ctx: ToolContext, product: ProductName) {
  const resources = await atlassian(ctx).get<Resource[]>(path`/oauth/token/accessible-resources`)
  const sites = resources
    .filter(({ scopes }) => scopes.some((scope) => scope.includes(product.toLowerCase())))
    // A site is listed once for each of its products.
    .filter(({ id }, index, all) => all.findIndex((other) => other.id === id) === index)
    .map(({ id, name, url }) => ({ name, url, cloudId: id }))
  return sites.length > 0 ? sites : undefined
}

async function siteOfApiToken(ctx: ToolContext): Promise<Site[]> {
  const { site: name = '', tokenType } = ctx.getConfig()
  const url = `https://${name}.atlassian.net`
  if (tokenType !== 'scoped') return [{ name, url }]
  // Public, and a site takes a scoped token for a wrong password.
  const { cloudId } = await atlassian(ctx).get<{ cloudId: string }>(
    new URL('/_edge/tenant_info', url),
    { credentials: 'omit' },
  )
  return [{ name, url, cloudId }]
}

export function apiOrigin({ url, cloudId }: Site, product: ProductName): string {
  return cloudId ? `${GATEWAY}${path`/ex/${product.toLowerCase()}/${cloudId}`}` : url
}

export const hostOf = ({ url }: Site) => new URL(url).hostname

/** The one site that fits every clue: a name, a host, a cloud id or any address on the site. */
export function chooseSite(sites: Site[], clues: string[]): Site {
  const [site, ...others] = sites.filter((site) => clues.every((clue) => fits(site, clue)))
  if (site && others.length === 0) return site

  const hosts = sites.map(hostOf)
  const problem = site
    ? 'This connection covers several sites.'
    : `No site of this connection matches ${clues.map((clue) => JSON.stringify(clue)).join(' and ')}.`
  throw new ToolError('INVALID_ARGS', `${problem} Pass site as one of: ${hosts.join(', ')}.`, {
    details: { sites: hosts },
  })
}

function fits(site: Site, clue: string): boolean {
  const typed = clue.trim().toLowerCase()
  const host = hostOf(site)
  const names = [host, host.split('.')[0], site.name.toLowerCase(), site.cloudId]
  return names.includes(typed) || typed.replace(/^https?:\/\/|[/?#].*$/g, '') === host
}
