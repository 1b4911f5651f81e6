export { createAccounts } from './accounts.ts'
export { apiKeyMode } from './apikey.ts'
export { type CachedConnectionStore, cacheConnections } from './cached.ts'
export {
  type AccountChange,
  type Connections,
  type ConnectionTarget,
  createConnections,
} from './connections.ts'
export type { CookieChange } from './cookie/context.ts'
export { type CookieSessions, createCookieSessions, type WatchedWindow } from './cookie/sessions.ts'
export type { SignedInWindow } from './cookie/signed-in-window.ts'
export { type Network, networkFor } from './destinations.ts'
export type { AuthMode, AuthModes } from './mode.ts'
export {
  createOAuthApps,
  isOAuth,
  OAUTH_APPS,
  type OAuthAppChange,
  type OAuthApps,
} from './oauth/apps.ts'
export { oauthMode } from './oauth/mode.ts'
export { createOAuthSignIns, type OAuthSignIns, requireOAuth } from './oauth/sign-in.ts'
export { createVault } from './vault/vault.ts'
