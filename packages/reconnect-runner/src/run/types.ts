import type { CookieConfig } from '@workbench/plugin-sdk'
import type { BrowserContext, Cookie, Page } from 'playwright-core'

/** Asked by slot key, and only once the field for the value has been found. */
export interface Credentials {
  cred(key: string): string | Promise<string>
  /** It may wait for a code that is unused. That wait counts against no time limit. */
  totp(key: string): string | Promise<string>
}

export interface RunOptions {
  auth: CookieConfig
  /** A context that nothing else uses. A run that fails closes it. */
  context: BrowserContext
  /** A new page by default. */
  page?: Page
  credentials: Credentials
  /** The probe. By default, the context itself requests `session.probe`, if there is one. */
  isAlive?(cookies: Cookie[], token?: string): Promise<boolean>
  signal?: AbortSignal
}

export type FailureReason =
  | 'INVALID_RECIPE'
  | 'CREDENTIAL_UNAVAILABLE'
  | 'NAVIGATION_FAILED'
  | 'SITE_UNAVAILABLE'
  | 'CREDENTIALS_REFUSED'
  | 'CODE_REFUSED'
  | 'HOST_NOT_ALLOWED'
  | 'CREDENTIAL_HOST_NOT_ALLOWED'
  | 'INSECURE_PAGE'
  | 'STEP_TIMEOUT'
  | 'RUN_TIMEOUT'
  | 'NOT_SIGNED_IN'
  | 'CANCELLED'
  | 'BROWSER_FAILED'

export interface RunSuccess {
  ok: true
  /** Those for `targetDomain` and `cookieDomains`. */
  cookies: Cookie[]
  /** What `storageToken` names. A site that has one may set no cookie at all. */
  token?: string
  /** Keys of the slots that were typed and are `secret` or give a TOTP code. */
  typedSecrets: string[]
}

export interface RunFailure {
  ok: false
  /** Counted from 1. The last step if no session came, and absent before the first. */
  step: number | undefined
  reason: FailureReason
  /** Holds no credential, page text or URL beyond a host name. */
  message: string
  /** As for a success. A value that may or may not have arrived counts. */
  typedSecrets: string[]
  /** No credential at all was typed, secret or not. */
  typedNothing?: boolean
}

export type RunResult = RunSuccess | RunFailure
