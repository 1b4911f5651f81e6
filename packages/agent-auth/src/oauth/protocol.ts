import { CodedError, isCodedError } from '@workbench/common'

/** Where the application must serve each endpoint. */
export const OAUTH_PATHS = {
  serverMetadata: '/.well-known/oauth-authorization-server',
  resourceMetadata: '/.well-known/oauth-protected-resource',
  authorize: '/oauth/authorize',
  token: '/oauth/token',
  register: '/oauth/register',
  revoke: '/oauth/revoke',
} as const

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

/** OAuth counts an empty parameter as absent, and forbids a repeated one. */
export function optional(params: URLSearchParams, name: string): string | undefined {
  const values = params.getAll(name).filter(Boolean)
  if (values.length > 1) throw oauthError('invalid_request', `Send ${name} only once.`)
  return values[0]
}

export function required(params: URLSearchParams, name: string): string {
  const value = optional(params, name)
  if (value === undefined) throw oauthError('invalid_request', `The request has no ${name}.`)
  return value
}
