export interface ConnectionRef {
  userId: string
  integration: string
  account: string
}

/** A connection without its secret. */
export interface ConnectionInfo extends ConnectionRef {
  /** How it was made, such as `apikey` or `oauth2`. It decides the shape of `secret`. */
  kind: string
  config: Record<string, string>
  status: 'connected' | 'needs_reconnect'
  isDefault: boolean
  /** Random, and new on every `save` and `update`. */
  revision: string
  /** When it was last saved, that is, signed in. */
  connectedAt: number
}

export interface Connection extends ConnectionInfo {
  /** Any JSON. A store that persists it seals it. */
  secret: unknown
}

export interface ConnectionStore {
  /** With no `account`, the default one. */
  get(userId: string, integration: string, account?: string): Promise<Connection | undefined>
  /** By integration, then account. */
  list(userId: string): Promise<ConnectionInfo[]>
  /** Every user's connections to one integration, in no order. */
  listEveryones(integration: string): Promise<ConnectionInfo[]>
  /** Creates or replaces it, as `connected`. An integration's first account becomes its default. */
  save(
    ref: ConnectionRef,
    data: Pick<Connection, 'kind' | 'secret' | 'config' | 'connectedAt'>,
  ): Promise<Connection>
  /** Applies only while `revision` is current, so a late writer overwrites and revives nothing. */
  update(
    ref: ConnectionRef,
    revision: string,
    change: Partial<Pick<Connection, 'secret' | 'config' | 'status'>>,
  ): Promise<Connection | undefined>
  /** False when there is no such account. */
  setDefault(ref: ConnectionRef): Promise<boolean>
  /** When the default goes, the account that was connected longest ago takes its place. */
  delete(ref: ConnectionRef): Promise<boolean>
}
