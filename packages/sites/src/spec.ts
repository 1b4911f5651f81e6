import type { ApiSpec } from '@workbench/apis'
import type { StoredDefinition } from '@workbench/core'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { Gap } from './views.ts'

export const KIND = 'site'

/** A website's definition. */
export interface SiteSpec {
  /** The address that the person gave. */
  url: string
  displayName?: string
  description?: string
  /** The origins that its tools may call. A path is resolved against the first. */
  origins: string[]
  /** Until a login has been watched, it has only the address and its host. */
  auth: CookieConfig
  /** What the watched login did not show. Absent until there has been one. */
  gaps?: Gap[]
  /** Its learned tools, which are an OpenAPI document on the API driver. */
  learned?: ApiSpec
}

export const isSite = (definition: StoredDefinition): definition is StoredDefinition<SiteSpec> =>
  definition.kind === KIND

export type Site = StoredDefinition<SiteSpec>

/** Names a site for people and models. */
export const titleOf = ({ name, spec }: Site) => spec.displayName ?? name

/** What `siteTools` takes. A site may live under a path, so agents start at the address that was given. */
export function toolOptionsOf(site: Site) {
  const { origins, url } = site.spec
  const { origin, pathname } = new URL(url)
  return {
    name: site.name,
    title: titleOf(site),
    origins,
    home: origin === origins[0] ? pathname : '/',
  }
}
