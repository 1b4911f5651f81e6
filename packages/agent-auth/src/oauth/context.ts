import type { Clock, Fetch, Records } from '@workbench/common'
import type { Grant, GrantStore } from '@workbench/store'

/** The client revoked its refresh token, or something that works once was sent again. */
export type GrantEnd = 'revoked' | 'code reused' | 'refresh token reused'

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
  /** Told when a client, and not its person, has ended a grant. */
  onGrantEnded?(grant: Grant, cause: GrantEnd): void | Promise<void>
  now?: Clock
}

export interface Context extends Omit<OAuthServerOptions, 'aliases' | 'onGrantEnded'> {
  now: Clock
  /** Unset outside tests, so that caches keep their own clock, which never goes back. */
  cacheClock?: Clock
  endGrant(grant: Grant, cause: GrantEnd): Promise<void>
  /** The issuer and its aliases. */
  origins: Set<string>
}
