export type { AgentChange } from './change.ts'
export type { ClientRequest } from './clients/authenticate.ts'
export { verifiedHostOf } from './clients/documents.ts'
export {
  agentConfig,
  type Entries,
  gatewayEntries,
  KEY_PLACEHOLDER,
  type RemoteEntry,
} from './config/agent-config.ts'
export { AGENT_CLIENTS, type AgentClient, type ServerEntry } from './config/formats.ts'
export { type AgentIdentity, createIdentify, type IdentifyOptions } from './identify.ts'
export { createKeys, isKeyId, type Keys, type NewKey } from './keys.ts'
export type { AuthorizeError, AuthorizeOutcome } from './oauth/authorize.ts'
export type { Decision } from './oauth/consent.ts'
export type { OAuthServerOptions } from './oauth/context.ts'
export { isOAuthError, OAUTH_PATHS, type OAuthErrorCode, oauthError } from './oauth/protocol.ts'
export { createOAuthServer, type OAuthServer } from './oauth/server.ts'
