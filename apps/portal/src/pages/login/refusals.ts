import type { SignInErrorCode } from '../../api/server-types.ts'
import { explain } from '../../ui/text.ts'

const REFUSALS = {
  OIDC_NOT_CONFIGURED: 'Single sign-on is not set up here. Ask an admin for a sign-in link.',
  OIDC_UNAVAILABLE: 'Your identity provider did not answer. Try again in a moment.',
  OIDC_EXPIRED: 'That sign-in took too long, or began in another browser. Start it again.',
  OIDC_DENIED: 'The sign-in was refused at your identity provider. Try again, and allow it there.',
  OIDC_FAILED:
    "The sign-in did not finish. Try again; an admin finds the cause in the server's log.",
  EMAIL_NOT_VERIFIED:
    'Your email is not verified. Verify it with your identity provider, then try again.',
  NOT_INVITED: 'Your email has no access to this workbench. Ask an admin to invite you.',
  IDENTITY_MISMATCH: 'Your email belongs to another identity here. Ask an admin for help.',
  USER_SUSPENDED: 'Your account is suspended. Ask an admin to resume it.',
  RATE_LIMITED:
    'Too many sign-ins have failed from your address. Wait a few minutes, then try again.',
} satisfies Record<SignInErrorCode, string>

export const explainRefusal = (code: string) => explain(code, REFUSALS) ?? REFUSALS.OIDC_FAILED
