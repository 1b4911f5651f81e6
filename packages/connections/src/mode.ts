import type {
  Auth,
  Connection,
  ConnectionInfo,
  ConnectionRef,
  Credential,
  Deadline,
  Definition,
} from '@workbench/core'

export interface ModeCredential extends Credential {
  /** Nothing renews it, as with a key, so its replies are watched for the service's refusals. */
  isFixed?: boolean
}

/** How connections of one auth type become credentials. */
export interface AuthMode {
  /** Nothing, or a `NOT_CONNECTED` that says why, when its owner must sign in again. */
  open(
    definition: Definition,
    connection: Connection,
    deadline: Deadline,
  ): ModeCredential | undefined | Promise<ModeCredential | undefined>
  /** Given where a service may answer with no sign-in. It is used for a user who has no account. */
  openWithoutAccount?(definition: Definition, userId: string): Promise<Credential>
  /** Gives the URL at which a person signs that account in. They come back to `returnTo`. */
  startSignIn?(definition: Definition, ref: ConnectionRef, request: SignInRequest): Promise<string>
  /** A connection made from a key form. Nothing when the integration has no such form. */
  fromValues?(
    definition: Definition,
    values: unknown,
  ): Pasted | undefined | Promise<Pasted | undefined>
  /** Told of every connection that is about to go, its plugin loaded or not. Rejects to keep it. */
  disconnecting?(connection: ConnectionInfo, by: 'person' | 'agent'): Promise<void>
  /** Tidies up at the service after a disconnect. It does not reject. */
  ended?(definition: Definition, connection: Connection): Promise<void>
}

export interface SignInRequest {
  /** The URL of the page that the person came from. */
  returnTo: string
  /** For a service that people host themselves. */
  instance?: string
}

type Pasted = Pick<Connection, 'kind' | 'secret' | 'config'>

export type AuthModes = Partial<Record<Auth['type'], AuthMode>>
