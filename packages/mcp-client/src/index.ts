export type { DiffPart, ToolChange } from './changes/jobs/describe.ts'
export { type Effects, reviewBody } from './changes/review.ts'
export { createToolChanges, type ToolChanges, type ToolsChange } from './changes/tool-changes.ts'
export { declaredEffect, withEffect } from './effect.ts'
export { createEventReader, endOfEvents, type Part, readEvents, writeEvents } from './events.ts'
export {
  createMcpClient,
  type McpClient,
  type McpClientOptions,
  type McpProvider,
} from './provider.ts'
export type { Owners } from './replicas/owners.ts'
export { routeSessions } from './replicas/route-sessions.ts'
export { clientFailure } from './sessions/failure.ts'
export { ALL_OFFERS, listKeyOf, sessionKeyOf } from './sessions/keys.ts'
export { changeNotices, keepListening } from './sessions/listening.ts'
export type { ClientInfo } from './sessions/sdk.ts'
export { stateLostWarning } from './sessions/state-lost.ts'
export { createServerStates, type ServerStates } from './states.ts'
export { catalogName } from './tools/catalog-name.ts'
export type { Link, Reading, SessionHost, Upstream } from './upstream.ts'
