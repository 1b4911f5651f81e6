import type { ErrorCode } from '@workbench/common'
import type { SignInProblem } from '@workbench/core'
import type { ServerStates as States } from '@workbench/mcp-client'

/** Where and how a server answers. */
export interface Place {
  /** Given if it is not the server's own URL, as for a bare host. It has the same origin. */
  url?: string
  /** It speaks the old HTTP+SSE transport. */
  isSse: boolean
}

export const isSamePlace = (one: Place, other?: Place) =>
  one.isSse === other?.isSse && one.url === other.url

/** What one user's requests have shown of one server. */
export interface ServerState {
  place?: Place
  /** Whether it keeps state for a session. */
  isStateful?: boolean
  /** Whether it refuses a request that has no token. */
  needsSignIn?: boolean
  /** Since when a probe has found it to be an MCP server that needs no sign-in. */
  openAt?: number
  /** The last probe was refused, and not only a call. */
  refusesProbe?: boolean
  /** Its refusal named OAuth metadata. */
  offersSignIn?: boolean
  /** Why the last request got no answer. */
  unreachable?: { code: ErrorCode; message: string }
  /** A `WWW-Authenticate` that a call met. A probe may never meet it, as with a scope for one tool. */
  challenge?: { value: string; at: number; account?: string }
  signInProblem?: SignInProblem
  /** When a sign-in last got as far as the vendor's page. */
  startedAt?: number
}

export type ServerStates = States<ServerState>
