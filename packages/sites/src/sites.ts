import type { Actor } from '@workbench/common'
import type { Driver } from '@workbench/core'
import { createDriver } from './driver.ts'
import { visibleSite } from './find.ts'
import { editRecipe } from './login/edit-recipe.ts'
import { createWatchedLogins, type WatchedLogins } from './login/logins.ts'
import type { SitesOptions } from './options.ts'
import { createLearning, type Learning } from './record/learning.ts'
import { showSite } from './show.ts'
import type { SiteSpec } from './spec.ts'
import { savedTools, showTool } from './tools/saved.ts'
import type { SiteView } from './views.ts'

/** Websites that are added by logging in to them. The editor adds, updates and removes them. */
export interface Sites {
  driver: Driver<SiteSpec>
  view(actor: Actor, name: string): Promise<SiteView>
  logins: WatchedLogins
  /** `null` removes the recipe. */
  editRecipe(actor: Actor, name: string, recipe: unknown): Promise<void>
  learning: Learning
}

export function createSites(options: SitesOptions): Sites {
  async function view(actor: Actor, name: string) {
    const site = await visibleSite(options.editor, actor, name)
    const tools = await savedTools(options, site)
    return showSite(
      site,
      tools.map((it) => showTool(site, it)),
    )
  }
  return {
    driver: createDriver(options),
    view,
    logins: createWatchedLogins(options),
    editRecipe: (actor, name, recipe) => editRecipe(options, actor, name, recipe),
    learning: createLearning(options),
  }
}
