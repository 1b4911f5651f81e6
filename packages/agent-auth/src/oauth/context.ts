import type { Clock, Emit, Fetch, Records } from '@workbench/common'
import type { Grant, GrantStore } from '@workbench/store'
import type { AgentChange, GrantEnd } from '../change.ts'

export interface OAuthServerOptions {
  /** The server's public origin, with no trailing slash. */
  issuer: string
  /** Other origins of the same server, such as 127.0.0.1 for localhost. */
  aliases?: Iterable<string>
  grants: GrantStore
  /** Called once for each kind of record. */
  records: <T>(kind: string) => Records<T>
  /** Gets URLs that strangers choose, so it must reach public addresses only. */
  fetch: Fetch
  emit?: Emit<AgentChange>
  now?: Clock
}

export interface Context extends Omit<OAuthServerOptions, 'aliases'> {
  now: Clock
  /** Unset outside tests, so that caches keep their own clock, which never goes back. */
  cacheClock?: Clock
  endGrant(grant: Grant, cause: GrantEnd): Promise<void>
  /** The issuer and its aliases. */
  origins: Set<string>
}
