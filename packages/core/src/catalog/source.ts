import type { AuthConfig, Effect, JsonSchema } from '@workbench/plugin-sdk'
import type { SearchDoc, SearchIndex } from '@workbench/registry'
import type { Attempt } from '../call/attempt.ts'
import type { Deadline } from '../call/deadline.ts'
import type { Permit } from '../call/permit.ts'
import type { ConnectionInfo } from '../connections/store.ts'

export interface CatalogTool extends SearchDoc {
  integration: { name: string }
  /** For listing. A call's own effect comes from `effectOf`. */
  effect: Effect
  /** Whether that depends on the arguments. */
  effectVaries?: boolean
  effectOf(args: unknown): Effect
  schema(): JsonSchema
  /** Rejects with INVALID_ARGS. */
  parse(args: unknown): Promise<unknown>
}

/** Why a sign-in could not start or finish. */
export interface SignInProblem {
  code: string
  /** Says what to do next. */
  message: string
  at: number
}

/** An integration as one user has it. Nothing in it is secret. */
export interface UserIntegration {
  name: string
  version: string
  displayName: string
  description?: string
  categories: string[]
  hasLogo: boolean
  auth: AuthConfig | { type: 'remote' }
  connected: boolean
  accounts: Omit<ConnectionInfo, 'userId' | 'revision'>[]
  /** What stopped the latest attempt to sign in, until another begins. */
  signInProblem?: SignInProblem
  /** Asks the other side whether a sign-in can start, and rejects with why not. It may be slow. */
  checkSignIn?(): Promise<void>
  /** Given while it is not known to work. It finds out, but waits only briefly for that. */
  checkStatus?(): Promise<void>
}

export interface ToolCall extends Deadline {
  userId: string
  account?: string
  permit?: Permit
  /** Given if the call holds an approval, so that one that never goes out does not spend it. */
  attempt?: Attempt
  /** Hears which account was opened, where none was named. */
  onAccount?(label: string): void
  /** Names the secrets to keep out of the result. It is asked again when the call ends. */
  conceal(secrets: () => string[]): void
}

type Eventually<T> = T | Promise<T>

/** Where tools come from: plugins, or remote MCP servers. Only `tool` and `run` may wait on another host. */
export interface Source<Tool extends CatalogTool = CatalogTool> {
  integrations(userId: string): Promise<UserIntegration[]>
  /** One of those, where that is quicker than listing them all. */
  integration?(userId: string, name: string): Promise<UserIntegration | undefined>
  tools(userId: string, integration?: string): Eventually<Tool[]>
  indexes(userId: string): Eventually<SearchIndex<Tool>[]>
  /** May reject with NOT_CONNECTED, and `details.integration`, when only a sign-in would tell. */
  tool(userId: string, name: string, signal?: AbortSignal): Eventually<Tool | undefined>
  run(tool: Tool, args: unknown, call: ToolCall): Promise<unknown>
}
