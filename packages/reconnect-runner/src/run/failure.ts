import { CodedError, isCodedError } from '@workbench/common'
import type { Answer } from '../page/traffic.ts'
import type { FailureReason } from './types.ts'

export type Failure = CodedError<FailureReason>

/** The message is shown to the user, so it may quote the recipe and a host name, and no more. */
export function failure(reason: FailureReason, message: string): Failure {
  return new CodedError(reason, message)
}

/** Drops the message of any other error, since Playwright's quote URLs and page text. */
export function asFailure(error: unknown): Failure {
  if (isCodedError(error)) return error as Failure
  return failure('BROWSER_FAILED', 'The browser closed or stopped answering. Try again.')
}

export const notLoaded = (host: string, cause: string) =>
  failure(
    'NAVIGATION_FAILED',
    `${host} did not load (${cause}). Check that the site is up and can be reached.`,
  )

export const unavailable = ({ host, status }: Answer) =>
  failure('SITE_UNAVAILABLE', `${host} answered ${status}, so it is down or busy. Try again later.`)
