import type { Reconnect } from './routes.ts'

type Reason = NonNullable<NonNullable<Reconnect['latestRun']>['reason']>

/** Each ends the sentence "The latest run failed:". */
export const REASONS: Record<Reason, string> = {
  INVALID_RECIPE: 'the recipe has a mistake',
  CREDENTIAL_UNAVAILABLE: 'a vault entry could not be read',
  NAVIGATION_FAILED: 'a page did not load',
  SITE_UNAVAILABLE: 'the site was down or busy',
  CREDENTIALS_REFUSED: 'the site refused the name or password',
  CODE_REFUSED: 'the site refused the one-time code',
  HOST_NOT_ALLOWED: 'the login left the hosts that its recipe names',
  CREDENTIAL_HOST_NOT_ALLOWED: 'another host asked for a credential',
  INSECURE_PAGE: 'the login page was not encrypted',
  STEP_TIMEOUT: 'the page did not show what a step waited for',
  RUN_TIMEOUT: 'it ran out of time',
  NOT_SIGNED_IN: 'the site gave no session',
  CANCELLED: 'it was stopped',
  BROWSER_FAILED: 'the browser stopped',
  RETRY_REJECTED: 'the site refused the new session',
  SESSION_ENDED: 'the site soon ended the new session',
  OTHER_IDENTITY: 'it logged in as another user of the site',
  INTERRUPTED: 'it was interrupted',
}
