import type { StoredDefinition } from '@workbench/core'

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

export type RemoteServer = Omit<StoredDefinition, 'spec'> & ServerSpec

export const serverOf = ({
  id,
  name,
  kind,
  owner,
  revision,
  spec,
}: StoredDefinition): RemoteServer => ({
  ...(spec as ServerSpec),
  id,
  name,
  kind,
  owner,
  revision,
})

export const hasHeaders = ({ headers }: ServerSpec) => Object.keys(headers).length > 0

/** Nothing for a server that is everyone's. */
export const userIdOf = ({ owner }: RemoteServer) => (owner === 'everyone' ? undefined : owner.user)
