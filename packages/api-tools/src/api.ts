import type { Effect, JsonSchema, ToolContext } from '@workbench/plugin-sdk'

export type Format = 'swagger' | 'openapi' | 'discovery' | 'graphql'

/** A description as it was fetched or read from disk. */
export interface Source {
  content: Uint8Array | string
  /** Where it came from. A description may give its server relative to that, or not at all. */
  url?: string
}

/** A description of any format, read into one form. It is plain JSON, so a thread can hand it over. */
export interface Api extends ApiInfo {
  operations: Operation[]
  /** What the description has that gives no tool. */
  skipped: { operation: string; reason: string }[]
  /**
   * What only a call or a schema needs: `operation/<name>` for each operation, and the schemas or
   * types that those refer to. A program may store the parts apart, and read each when it is used.
   */
  parts: Record<string, unknown>
}

/** Gives one of an API's `parts`. Its value must not be changed. */
export type ReadPart = (key: string) => unknown

export interface ApiInfo {
  format: Format
  title: string
  /** One or two sentences of plain text. */
  description?: string
  version?: string
  /** The base URLs that it names, best first. For GraphQL it is the endpoint. There may be none. */
  servers: string[]
  /**
   * The path that it puts between the host and each operation's path, such as `/api/v1`, or an empty
   * string. It is known even where the host is not.
   */
  basePath: string
  /** What the operations' own paths start with, if nearly all start alike. A base URL should not repeat it. */
  sharedPath?: string
  /** The ways to sign in that it names, best first. Empty if it names none. */
  signIns: SignIn[]
}

export type SignIn =
  | { kind: 'none' | 'bearer' | 'basic' }
  /** The value is `<prefix> <key>`, or the key alone. */
  | { kind: 'header'; name: string; prefix?: string }
  | { kind: 'query'; name: string }
  | { kind: 'oauth2'; authorizationUrl: string; tokenUrl: string; scopes: string[] }
  | { kind: 'client-credentials'; tokenUrl: string; scopes: string[] }

/** What listing and searching need to know of one operation. */
export interface Operation {
  /** Unique in its API whatever the case, and the same each time that the description is read. */
  name: string
  /** A few lines of plain text, for a model. */
  description: string
  /** Words from its tags and path. */
  keywords: string[]
  /** In capitals. For GraphQL it is `QUERY` or `MUTATION`. */
  method: string
  /** A template such as `/repos/{owner}`, under the base URL. For GraphQL it is the field's path. */
  path: string
  effect: Effect
  deprecated?: boolean
  /** It makes or shows a credential, or access that lasts, so it should start switched off. */
  makesCredential?: boolean
}

/** One operation, ready to describe and to call. */
export interface OpenedOperation {
  /**
   * Its arguments, to a depth that a model can use. Where a part is cut short, it says which `at`
   * opens it, such as `body.fields`. An `at` that names nothing throws INVALID_ARGS.
   */
  schema(at?: string): JsonSchema
  /** The shape of its result, as a guide only. */
  resultSchema(): JsonSchema | undefined
  /** Rejects with INVALID_ARGS. */
  parse(args: unknown): Promise<unknown>
  /** Sends what `parse` gave through `ctx.http`, to an address under `baseUrl` and nowhere else. */
  call(ctx: ToolContext, args: unknown, baseUrl: string): Promise<unknown>
}

export interface OpenOptions {
  /** Names the service in errors. */
  title: string
  operation: Operation
  readPart: ReadPart
  /**
   * With them, no argument reaches another operation: a value in a path is refused where it spells
   * that one's path, and a GraphQL selection where it holds a query that is switched off.
   */
  siblings?: Siblings
  /** A website's origins. An operation with `x-workbench-replay` runs only if they are given. */
  origins?: string[]
}

/** Gives all of an API's operations. Use one function for an API, since what is made of them is kept by it. */
export type Siblings = () => readonly (Pick<Operation, 'name' | 'method' | 'path'> & {
  isOff?: boolean
})[]
