import type { Actor } from '@workbench/common'
import type { Driver } from '@workbench/core'
import { createDriver } from './driver.ts'
import { visibleSite } from './find.ts'
import type { SitesOptions } from './options.ts'
import { showSite } from './show.ts'
import type { SiteSpec } from './spec.ts'
import type { SiteView } from './views.ts'

/** Websites that are added by logging in to them. The editor adds, updates and removes them. */
export interface Sites {
  driver: Driver<SiteSpec>
  view(actor: Actor, name: string): Promise<SiteView>
}

export function createSites(options: SitesOptions): Sites {
  const { editor } = options
  return {
    driver: createDriver(options),
    view: async (actor, name) => showSite(await visibleSite(editor, actor, name), []),
  }
}
