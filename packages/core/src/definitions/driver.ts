import type { Effect, JsonSchema } from '@workbench/plugin-sdk'
import type { SearchDoc, SearchIndex } from '@workbench/registry'
import type { Call } from '../call/call.ts'
import type { Account, Viewer } from '../connection.ts'
import type { Problem, Status } from '../health.ts'
import type { Actor, Definition, Manifest, StoredDefinition } from './definition.ts'
import type { McpEndpoint } from './mcp-endpoint.ts'

type Eventually<T> = T | Promise<T>

/** The definition that is being added or changed. Only one that exists has an `id`. */
export type Target = Pick<StoredDefinition, 'name' | 'owner'> & { id?: string }

/** Makes one kind of integration work. Policy, masking, the record and search know no kinds. */
export interface Driver<Spec = unknown> {
  kind: string
  /** Whether one person's may later become everyone's, since each person's keys are kept apart from it. */
  mayBeShared?: boolean
  /** Reads what a person entered. `before` is given for a change, and `target` unless it is only a check. It throws to refuse. */
  parse(input: unknown, actor: Actor, before?: Spec, target?: Target): Eventually<Spec>
  /** The document that `parse` stored for a spec. The editor deletes it once no definition names it. */
  documentOf?(spec: Spec): string | undefined
  describe(spec: Spec): Manifest
  /** Where credentials go. When that changes, the definition gets a new id and loses its connections. */
  addressOf(spec: Spec): string
  /** Called once for each revision. It must not wait on another host. */
  open(definition: Definition<Spec>): Provider
  /** Deletes what the driver keeps for a definition that is gone. `next` took its place, if given. */
  forget?(definition: StoredDefinition<Spec>, next?: StoredDefinition<Spec>): Promise<void>
}

/** One definition's tools. Only `tool`, `call` and the checks may wait long on another host. */
export interface Provider<Tool extends CatalogTool = CatalogTool> {
  /** Gives the same object while nothing changes, so that its search index is built once. */
  tools(viewer: Viewer): Eventually<ToolList<Tool>>
  /** Without it, a tool is looked up in `tools`. Rejects with NOT_CONNECTED if only a sign-in would tell. */
  tool?(name: string, viewer: Viewer, signal?: AbortSignal): Eventually<Tool | undefined>
  call(tool: Tool, args: unknown, call: Call): Promise<unknown>
  /** For a kind that is an MCP server, and so may have more than tools. */
  mcp?: McpEndpoint
  /** For a kind whose health does not follow from its accounts alone. */
  status?(viewer: Viewer, accounts: Account[]): Promise<Status>
  /** Asks the service now whether it works, so that `status` is up to date. */
  check?(viewer: Viewer): Promise<void>
  /** Asks the service whether a sign-in can start, and rejects with why not. */
  checkSignIn?(viewer: Viewer): Promise<void>
  /** Called when the definition has changed or gone. */
  close?(): void
}

export interface ToolList<Tool extends CatalogTool = CatalogTool> {
  tools: Tool[]
  /** Without it, the catalogue builds one. Several lists may give the same index. */
  index?(): SearchIndex<Tool>
  /** Why tools may be missing, and what to do. */
  incomplete?: Problem
}

export interface CatalogTool extends SearchDoc {
  integration: { name: string }
  /** A name for people to read, if it has one. */
  title?: string
  /** For listing. A call's own effect comes from `effectOf`. */
  effect: Effect
  /** A laxer effect that its server now declares, which does not count until it is accepted. */
  claimedEffect?: Effect
  /** Its manager has switched it off. It keeps its place in an index, but no search finds it. */
  isOff?: boolean
  /** Whether the effect depends on the arguments. */
  effectVaries?: boolean
  effectOf(args: unknown): Effect
  /** A tool whose schema is too large to show whole opens the part at `at`. The others ignore it. */
  schema(at?: string): JsonSchema
  /** The shape of its structured result, if it declares one. */
  outputSchema?(): JsonSchema | undefined
  /** The shape of its result, as a guide only. Clients enforce an `outputSchema`, so this is not listed. */
  resultSchema?(): JsonSchema | undefined
  /** Rejects with INVALID_ARGS. A slow check may make the viewer wait, but nobody else. */
  parse(args: unknown, viewer: Viewer): Promise<unknown>
}
