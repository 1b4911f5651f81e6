import { CodedError, isCodedError } from '@workbench/common'

const STATUSES = {
  invalid_request: 400,
  invalid_client: 401,
  invalid_grant: 400,
  invalid_target: 400,
  invalid_client_metadata: 400,
  invalid_redirect_uri: 400,
  unsupported_grant_type: 400,
  unsupported_response_type: 400,
  temporarily_unavailable: 503,
} as const

export type OAuthErrorCode = keyof typeof STATUSES

/** A failure that goes to the client under one of OAuth's own codes. */
export const oauthError = (code: OAuthErrorCode, message: string, cause?: unknown) =>
  new CodedError(code, message, { cause })

export const isOAuthError = (error: unknown): error is CodedError<OAuthErrorCode> =>
  isCodedError(error) && Object.hasOwn(STATUSES, error.code)

export const oauthErrorReply = ({ code, message }: CodedError<OAuthErrorCode>) => ({
  status: STATUSES[code],
  body: { error: code, error_description: message },
})
