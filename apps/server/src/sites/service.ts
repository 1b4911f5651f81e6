import type { Definitions } from '@workbench/core'
import { createSites, type Sites, type SitesOptions } from '@workbench/sites'
import type { Store } from '@workbench/store'
import type { BrowserService } from '../browser/service.ts'
import type { Site } from '../http/site.ts'

interface Deps extends Pick<SitesOptions, 'editor' | 'apis' | 'cookies' | 'egress' | 'log'> {
  definitions: Definitions
  store: Pick<Store, 'records'>
  browser: Pick<BrowserService, 'browsers' | 'replicas' | 'blockedDomains'>
  site: Site
}

/** Websites that people add. It registers their driver. */
export function createSitesService({ store, browser, site, ...deps }: Deps): Sites {
  const sites = createSites({
    ...deps,
    records: store.records,
    browsers: browser.browsers,
    atOwner: browser.replicas.atOwner,
    keepOwner: browser.replicas.keep,
    blocklist: browser.blockedDomains.blocklist,
    ownOrigins: site.origins,
  })
  deps.definitions.register(sites.driver)
  return sites
}
