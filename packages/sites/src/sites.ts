import type { Apis } from '@workbench/apis'
import type { LoginBrowsers } from '@workbench/browser'
import type { Actor, Logger, Records } from '@workbench/common'
import type { CookieSessions } from '@workbench/connections'
import type { DefinitionEditor, Definitions, Driver } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { createDriver } from './driver.ts'
import { visibleSite } from './find.ts'
import { showSite } from './show.ts'
import type { SiteSpec } from './spec.ts'
import type { SiteView } from './views.ts'

export interface SitesOptions {
  definitions: Pick<Definitions, 'require' | 'complete'>
  editor: Pick<DefinitionEditor, 'list' | 'manageable' | 'replace'>
  apis: Pick<Apis, 'driver' | 'embed' | 'sourceOf'>
  cookies: CookieSessions
  browsers: LoginBrowsers
  egress: Pick<Egress, 'checkPublic' | 'trusted' | 'publicOnly'>
  /** workbench's own origins. */
  ownOrigins: ReadonlySet<string>
  records<T>(kind: string): Records<T>
  /** Makes `work` run in the process that has the user's browser. */
  atOwner<Input extends { userId: string }, Output>(
    name: string,
    work: (input: Input) => Promise<Output>,
  ): (input: Input) => Promise<Output>
  log: Logger
}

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
