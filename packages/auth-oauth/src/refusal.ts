import { CodedError } from '@workbench/common'

/** How a sign-in can fail once the person is back from the provider. */
export const CALLBACK_ERRORS = [
  'CONSENT_REFUSED',
  'BAD_STATE',
  'OTHER_USER',
  'SIGNED_OUT',
  'CLIENT_REJECTED',
  'PROVIDER_DOWN',
  'SIGN_IN_FAILED',
] as const
export type CallbackError = (typeof CALLBACK_ERRORS)[number]

export interface Refusal {
  host: string
  status?: number
  /** The provider's code. Its description is left out, since that may quote the request. */
  error?: string
}

// Beyond the standard's codes, providers coin their own, such as `bad_client_secret`.
const ABOUT_THE_CLIENT = /client|redirect_uri|invalid_scope/
const ABOUT_AN_OUTAGE = /server_error|unavailable/

export const errorCodeIn = (value: unknown) =>
  typeof value === 'string' && /^[\w .-]{1,64}$/.test(value) ? value : undefined

export function isOutage({ status = 200, error = '' }: Refusal): boolean {
  return status >= 500 || status === 408 || status === 429 || ABOUT_AN_OUTAGE.test(error)
}

export const namesTheClient = ({ error = '' }: Refusal) => ABOUT_THE_CLIENT.test(error)

export function refusalError(refusal: Refusal): CodedError<CallbackError> {
  const { host, status, error } = refusal
  const said = error ?? `HTTP ${status}`
  const options = { details: { ...refusal } }
  if (isOutage(refusal)) {
    return new CodedError('PROVIDER_DOWN', `${host} is failing (${said}). Try again soon.`, options)
  }
  if (status === 401 || namesTheClient(refusal)) {
    const message = `${host} rejected the OAuth app (${said}). Check its client id, secret, redirect URI and scopes.`
    return new CodedError('CLIENT_REJECTED', message, options)
  }
  return new CodedError('SIGN_IN_FAILED', `${host} gave no token (${said}). Try again.`, options)
}
