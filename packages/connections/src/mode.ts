import type { Fetch } from '@workbench/common'
import type { Connection, ConnectionInfo, Deadline } from '@workbench/core'
import type { AuthConfig, Integration } from '@workbench/plugin-sdk'

/** A connection, opened for one call. */
export interface Credential {
  http: Fetch
  getToken(): Promise<string>
  config: Record<string, string>
  /** Every secret that the call has had so far, to keep out of its result. */
  secrets(): string[]
  /** Nothing renews it, as with a key, so the gateway itself watches for the service's refusals. */
  isFixed?: boolean
}

/** How connections of one auth type become credentials. */
export interface AuthMode {
  /** Nothing, or a `NOT_CONNECTED` that says why, when its user must sign in again. */
  open(
    integration: Integration,
    connection: Connection,
    deadline: Deadline,
  ): Credential | undefined | Promise<Credential | undefined>
  /** A connection made from a key form. Nothing when the integration has no such form. */
  fromValues?(
    integration: Integration,
    values: unknown,
  ): Pasted | undefined | Promise<Pasted | undefined>
  /** Told of every connection that is about to go, its plugin loaded or not. Rejects to keep it. */
  disconnecting?(connection: ConnectionInfo, by: 'person' | 'agent'): Promise<void>
  /** Tidies up at the provider after a disconnect. It does not reject. */
  ended?(integration: Integration, connection: Connection): Promise<void>
}

type Pasted = Pick<Connection, 'kind' | 'secret' | 'config'>

export type AuthModes = Partial<Record<AuthConfig['type'], AuthMode>>
