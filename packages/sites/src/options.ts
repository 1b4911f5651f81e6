import type { Apis } from '@workbench/apis'
import type { LoginBrowsers } from '@workbench/browser'
import type { Logger, Records } from '@workbench/common'
import type { CookieSessions } from '@workbench/connections'
import type { DefinitionEditor, Definitions } from '@workbench/core'
import type { Egress } from '@workbench/egress'

export interface SitesOptions {
  definitions: Pick<Definitions, 'require' | 'complete'>
  editor: Pick<DefinitionEditor, 'list' | 'manageable' | 'replace'>
  apis: Pick<Apis, 'openEmbedded' | 'embed' | 'sourceOf'>
  cookies: CookieSessions
  browsers: LoginBrowsers
  egress: Pick<Egress, 'checkPublic' | 'trusted' | 'publicOnly'>
  /** Gives the refusal for a host that an admin has blocked for browsers. */
  blocklist(): Promise<(host: string) => Error | undefined>
  /** workbench's own origins. */
  ownOrigins: ReadonlySet<string>
  records<T>(kind: string): Records<T>
  /** Makes `work` run in the process that has the user's browser. */
  atOwner<Input extends { userId: string }, Output>(
    name: string,
    work: (input: Input) => Promise<Output>,
  ): (input: Input) => Promise<Output>
  /** Keeps a person's work in this process for as long as the resource is open. */
  keepOwner(resource: {
    isOpen(userId: string): boolean
    abandon(userId: string): Promise<void>
  }): void
  log: Logger
}
