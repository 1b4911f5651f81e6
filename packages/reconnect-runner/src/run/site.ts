import { belongsTo, canonical, domainsOf, isWithin, siteUrl } from '@workbench/auth-cookie'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { Cookie } from 'playwright-core'

/** The URLs and hosts that a manifest gives a recipe. */
export interface Site {
  /** A step's destination: "loginUrl", a path or a URL. */
  resolve(destination: string): string
  /** Whether the main frame may be on this URL's host. */
  allows(url: URL): boolean
  /** The exact hosts that may be given a credential. */
  credentialHosts: string[]
  owns(cookie: Cookie): boolean
}

export function describeSite(auth: CookieConfig): Site {
  const credentialHosts = [auth.targetDomain, ...(auth.reconnect?.allowHosts ?? [])].map(hostOf)
  const hosts = [...domainsOf(auth), ...credentialHosts.map(canonical)]

  return {
    credentialHosts,
    resolve: (destination) =>
      siteUrl(auth, destination === 'loginUrl' ? auth.loginUrl : destination).href,
    allows: ({ hostname }) => hosts.some((host) => isWithin(canonical(hostname), host)),
    owns: ({ domain }) =>
      belongsTo(auth, { domain: canonical(domain), hostOnly: !domain.startsWith('.') }),
  }
}

/** As a browser spells it, with no port and no dot at either end. */
function hostOf(entry: string): string {
  return new URL(`http://${entry.replace(/^\./, '')}`).hostname.replace(/\.$/, '')
}
