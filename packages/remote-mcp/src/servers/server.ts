import type { ConnectionInfo, Definition, StoredDefinition } from '@workbench/core'

export const KIND = 'mcp'

/** An OAuth app that someone made with the server's vendor. */
export interface OwnApp {
  clientId: string
  clientSecret?: string
}

/** What a remote server's definition holds. Any of it may be secret, the URL included. */
export interface ServerSpec {
  url: string
  /** The issuer to expect, where it differs from the URL that names it. */
  issuer?: string
  headers: Record<string, string>
  app?: OwnApp
}

export type StoredServer = StoredDefinition<ServerSpec>
export type Server = Definition<ServerSpec>

/** A server, and whom its requests are sent as. */
export interface Target {
  server: Server
  userId: string
  /** Absent when the user has not signed in to it. */
  connection?: ConnectionInfo
}

export const isServer = <T extends StoredDefinition>(
  definition: T,
): definition is T & StoredServer => definition.kind === KIND

export const hasHeaders = ({ headers }: ServerSpec) => Object.keys(headers).length > 0

/** Nothing for a server that is everyone's. */
export const ownerIdOf = ({ owner }: StoredServer) =>
  owner === 'everyone' ? undefined : owner.user
