import { CodedError, isCodedError } from '@workbench/common'

const CODES = [
  'invalid_request',
  'invalid_client',
  'invalid_grant',
  'invalid_target',
  'invalid_client_metadata',
  'invalid_redirect_uri',
  'unsupported_grant_type',
  'unsupported_response_type',
  'temporarily_unavailable',
] as const

export type OAuthErrorCode = (typeof CODES)[number]

/** A failure that goes to the client under one of OAuth's own codes. */
export const oauthError = (code: OAuthErrorCode, message: string, cause?: unknown) =>
  new CodedError(code, message, { cause })

export const isOAuthError = (error: unknown): error is CodedError<OAuthErrorCode> =>
  isCodedError(error) && CODES.some((code) => code === error.code)
