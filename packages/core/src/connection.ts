import type { Fetch } from '@workbench/common'
import type { ConnectionInfo } from '@workbench/store'
import type { Offers } from './call/agent-line.ts'
import type { Deadline } from './call/deadline.ts'
import type { Caller } from './caller.ts'
import type { Definition } from './definitions/definition.ts'

export type { Connection, ConnectionInfo, ConnectionRef, ConnectionStore } from '@workbench/store'

/** A connection as people and agents see it. */
export type Account = Omit<ConnectionInfo, 'ownerId' | 'revision'>

/** A connection, opened for one call. */
export interface Credential {
  /** Adds the credential to requests for its declared hosts, and refuses the others. */
  http: Fetch
  getToken(): Promise<string>
  config: Record<string, string>
  /** Every secret that the call has had so far, to keep out of its result. */
  secrets(): string[]
  /**
   * For a handler that says that its session has ended: checks that, and logs back in. It rejects
   * unless the handler should now run again. `isRetry` means that it has just been run again.
   */
  recover?(call: { isRetry: boolean; mayRepeat: boolean }): Promise<void>
}

/** A credential whose requests end with the call, and whose replies keep the connection's status true. */
export interface CallCredential extends Credential {
  /** Its label. Absent for a call that is made with no sign-in. */
  account?: string
  /** Notes the reply to a request that carried the credential, but was not sent by `http`. */
  note?(response: Response): Promise<void>
  /**
   * Stores what the replies have shown. Rejects with NOT_CONNECTED if the call came to nothing
   * because the credential was refused. `failure` is what the call threw, if it did.
   */
  settle?(failure?: unknown): Promise<void>
}

/** Whose account is meant. A service may offer each account its own tools. */
export interface Viewer {
  userId: string
  /** The default account when absent. */
  account?: string
  /** Who asks, if it is an agent. An MCP server keeps a session for each, which may have its own tools. */
  agentId?: string
  offers?: Offers
}

export type Asker = Pick<Caller, 'userId' | 'policy'> & Partial<Pick<Caller, 'agent' | 'offers'>>

export const viewerOf = ({ userId, agent, offers }: Asker, account?: string): Viewer => ({
  userId,
  account,
  agentId: agent?.id,
  offers,
})

/** Decides which connections a user may act with. */
export interface Accounts {
  list(userId: string): Promise<Account[]>
  /**
   * The named account, or the default one. Rejects with NOT_CONNECTED. It gives nothing only if no
   * account was named, the user has none, and the integration may work without one.
   */
  find(definition: Definition, viewer: Viewer): Promise<ConnectionInfo | undefined>
  /** Opens what `find` gives. */
  open(definition: Definition, viewer: Viewer, deadline: Deadline): Promise<CallCredential>
}
