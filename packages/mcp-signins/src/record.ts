export const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'] as const
export type AuthMethod = (typeof AUTH_METHODS)[number]

/** The endpoints and client of a sign-in, which are chosen before the person signs in. */
export interface Terms {
  /** The MCP server's URL. */
  url: string
  /** As the server's metadata spells it. */
  resource: string
  issuer: string
  tokenUrl: string
  /** Set only if the client is this sign-in's own, since revoking with a shared one may end others. */
  revocationUrl?: string
  clientId: string
  clientSecret?: string
  authMethod: AuthMethod
  redirectUri: string
  scope?: string
}

export interface SignInRecord extends Terms {
  access: string
  refresh?: string
  /** Absent when the server named no expiry. */
  expiresAt?: number
  refreshAt?: number
  /** When the person signed in. */
  at: number
  /** The tokens no longer work and cannot be refreshed, so the person must sign in again. */
  dead: boolean
}

export interface StoredSignIn extends SignInRecord {
  /** Changes at every write. */
  revision: string
  /** The last refresh, if it failed. */
  failure?: { id: string; message: string }
  /** auth-oauth uses `begun` and `reusable` to recover from a refresh that was interrupted. */
  begun?: string
  reusable?: boolean
}

/** The record, if it is for `url`. */
export function forUrl<T extends { url: string }>(
  record: T | undefined,
  url: string,
): T | undefined {
  return record && URL.parse(record.url)?.href === URL.parse(url)?.href ? record : undefined
}
