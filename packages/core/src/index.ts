export { type Attempt, attempting } from './call/attempt.ts'
export { type Authorize, createAuthorize, denied } from './call/authorize.ts'
export { type Deadline, withDeadline } from './call/deadline.ts'
export { createInFlightLimit, type InFlightLimit } from './call/in-flight.ts'
export { type Failure, isFailure, type Outcome, type Success, toFailure } from './call/outcome.ts'
export { permitOf, permits } from './call/permit.ts'
export { type CallRecord, type Door, outcomeOfStatus, type RecordCall } from './call/record.ts'
export { createRecentSecrets, maskJson, redactFailure, redactText } from './call/redact.ts'
export { withLink } from './call/with-link.ts'
export type { Caller } from './caller.ts'
export { integrationNotFound, requireAllowed } from './catalog/allowed.ts'
export { type Catalog, createCatalog } from './catalog/catalog.ts'
export type { CatalogTool, Source, ToolCall, UserIntegration } from './catalog/source.ts'
export { DEFAULT_ACCOUNT, parseAccount } from './connections/account.ts'
export {
  type ConnectLinkOptions,
  type ConnectLinks,
  createConnectLinks,
} from './connections/links.ts'
export type {
  Connection,
  ConnectionInfo,
  ConnectionRef,
  ConnectionStore,
} from './connections/store.ts'
