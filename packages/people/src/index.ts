export type { Accounts, Identity, Person } from './accounts/accounts.ts'
export { parseDomain, parseIssuer } from './oidc/addresses.ts'
export { type SignInErrorCode, signInErrorCodeOf } from './oidc/errors.ts'
export {
  type Attempt,
  createOidc,
  OIDC_ATTEMPT_TTL_MS,
  type Oidc,
  type OidcOptions,
} from './oidc/oidc.ts'
export {
  type Checks,
  createProvider,
  type Profile,
  type Provider,
  type ProviderOptions,
} from './oidc/provider.ts'
export type { LinkRecord, LinkToken } from './sign-in/links.ts'
export type { Session, SessionSecrets } from './sign-in/sessions.ts'
export {
  createSignIn,
  type SignIn,
  type SignInOptions,
} from './sign-in/sign-in.ts'
export { type Arrival, sourceKey } from './sign-in/source.ts'
export { createUsers, type PersonChange, parseEmail, type Users } from './users.ts'
