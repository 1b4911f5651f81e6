export const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'] as const
export type AuthMethod = (typeof AUTH_METHODS)[number]

/** What is settled before the person signs in. */
export interface Terms {
  /** Of the MCP server. */
  url: string
  /** As the server's metadata spells it. */
  resource: string
  issuer: string
  tokenUrl: string
  /** Only for a client that was registered for this sign-in, so that revoking ends no other. */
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
  /** Only a new sign-in helps. */
  dead: boolean
}

export interface StoredSignIn extends SignInRecord {
  /** Changes at every write. */
  revision: string
  /** The last refresh, if it failed. */
  failure?: { id: string; message: string }
  /** These two let auth-oauth tell what to do about a refresh that was cut short. */
  begun?: string
  reusable?: boolean
}

/** The record, if it is for `url`. */
export function at<T extends { url: string }>(record: T | undefined, url: string): T | undefined {
  return record && URL.parse(record.url)?.href === URL.parse(url)?.href ? record : undefined
}
