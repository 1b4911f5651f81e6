import { codeOf } from '@workbench/common'

const CODES = [
  /** No identity provider is set. */
  'OIDC_NOT_CONFIGURED',
  /** The provider did not answer, or its discovery document is unusable. */
  'OIDC_UNAVAILABLE',
  /** The attempt is too old, was already finished, or began in another browser. */
  'OIDC_EXPIRED',
  /** The person or the provider said no. */
  'OIDC_DENIED',
  /** The provider refused the code or the client, or its answer did not verify. */
  'OIDC_FAILED',
  'EMAIL_NOT_VERIFIED',
  'NOT_INVITED',
  /** The email's account belongs to another identity. */
  'IDENTITY_MISMATCH',
  'USER_SUSPENDED',
  'RATE_LIMITED',
] as const

/** Why a sign-in through the identity provider did not succeed. */
export type SignInErrorCode = (typeof CODES)[number]

export const signInErrorCodeOf = (error: unknown): SignInErrorCode =>
  CODES.find((code) => code === codeOf(error)) ?? 'OIDC_FAILED'
