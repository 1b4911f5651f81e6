import type { Status } from '@workbench/core'
import type { EgressFetch } from '@workbench/egress'
import type { Effect } from '@workbench/plugin-sdk'

/** Effects that count in place of the server's annotations, by each tool's name in the catalogue. */
export type Effects = ReadonlyMap<string, Effect>

/** A remote MCP server, as one user reaches it. */
export interface Upstream {
  name: string
  /**
   * The same for one user's one account on one server, and different for any other. Each identity
   * has its own MCP session, and is asked for its own list of tools.
   */
  identity: string
  /** Whose work it is. What is stored for this identity goes when they are removed. */
  userId: string
  /** It may hold a key. */
  url: string
  /** Changes with the URL, the headers or a new sign-in, and not with a renewed token. */
  revision: string
  status: Status
  /** Rejects with why a sign-in cannot start. */
  checkSignIn(): Promise<void>
  /** Sent with every request. Their values are secret. */
  headers: Record<string, string>
  effects: Effects
  /** One hop, held to the addresses that this server may have. */
  fetch: EgressFetch
  /** Nothing when the user has not signed in. Rejects with EXPIRED when the sign-in is dead. */
  token(): Promise<string | undefined>
  /** The token to use now that the server has refused `stale`. Rejects with EXPIRED. */
  renew(stale: string): Promise<string>
  /** The server refused a token that was just renewed. */
  rejected(access: string): Promise<void>
  /** Given where requests carry a key and no token. After a 401 or 403: what to do, if the key is why. */
  keyRefusal?(status: number): Promise<string | undefined>
  /** Tells what a request showed, for the server's status and the next sign-in. */
  observed(seen: Observation): void
}

export type Observation =
  /** A 2xx, which anything may send. */
  | { kind: 'answered' }
  /** A reply that a working MCP server would hardly give. */
  | { kind: 'failed' }
  | { kind: 'unreachable'; message: string }
  /** A 401, or a 403 for `insufficient_scope`, with its `WWW-Authenticate`. */
  | { kind: 'challenged'; challenge: string }

/** `get` never waits on a remote server, and is cheap enough for every request. */
export interface Upstreams {
  get(userId: string, name: string): Promise<Upstream | undefined>
}
