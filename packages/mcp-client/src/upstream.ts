import type { Client, Transport } from '@modelcontextprotocol/client'
import type { CodedError } from '@workbench/common'
import type { Call, Offers } from '@workbench/core'
import type { Effects, ServerReview } from './changes/review.ts'

/** One server, as one agent reaches it with one account. A driver makes one for each request. */
export interface Upstream {
  name: string
  /** The same for one user's one account on one server, and different for any other. */
  identity: string
  /** Whose work it is. What is stored for this identity goes when they are removed. */
  userId: string
  /** Changes with the server's settings or a new sign-in, and not with a renewed token. */
  revision: string
  /** Each agent has its own session. Without one, the session serves only to list. */
  agentId?: string
  /** What the session declares that its client can be asked. A server may list other tools for it. */
  offers?: Offers
  effects: Effects
  /** From `ToolChanges.of`, as `effects` are. Without it, every change to a tool counts at once. */
  review?: ServerReview
  /** The account's label. Each has a baseline of its own, which outlasts a sign-in. */
  account?: string
  /** Opening a session starts a process, so the server is not listed again until it runs anyway. */
  sleeps?: boolean
  /** How long an unused session stays open. */
  idleMs: number
  /** Opens a session. `host.upstream` is always the newest upstream that uses it. */
  open(host: SessionHost): Promise<Link>
  /** Whether this agent has a session that another process opened, and that `open` would join. */
  hasSessionElsewhere?(): Promise<boolean>
  /** Told when the server has given a whole list of tools. */
  listed?(): void
}

/** What a driver gets in order to open a session. */
export interface SessionHost {
  readonly upstream: Upstream
  /** Aborts when the session is closed, which may be before it has opened. */
  readonly signal: AbortSignal
  /** Shakes hands over a transport. `auto` speaks 2026-07-28 where `server/discover` offers it. */
  connect(transport: Transport, mode: 'auto' | 'legacy', timeoutMs: number): Promise<Client>
  /** Tells the calls that wait for the session what is taking time. */
  progress(message: string): void
  /** When its last request ended, by `performance.now()`. Nothing while one runs. */
  idleSince(): number | undefined
  /** Gives new requests another session. Those that are running keep this one. */
  retire(): void
  close(): Promise<void>
}

/** An open session, as its driver carries it. */
export interface Link {
  client: Client
  /** In place of the upstream's, once it is known whether the session holds state. */
  idleMs?: number
  /** It joined a session that another process opened, which the server may have forgotten since. */
  isResumed?: boolean
  /** True once, if the session replaces one whose state the agent may count on. */
  takeStateLost?(): boolean
  /** What may be behind a tool's error, and is known only to the driver. */
  hint?(): string | undefined
  /** What the server has been given so far that must not come back. */
  secrets(): string[]
  /** For a link that reads each reply as bytes. It gives `send` the headers that mark its request. */
  reading?<T>(how: Reading, send: (headers: Record<string, string>) => Promise<T>): Promise<T>
  /** Gives what the SDK's client threw a code, and masks it. */
  failure(error: unknown): LinkFailure | Promise<LinkFailure>
  /** Told that a call has run out of time. It gives words to add to the error. */
  timedOut?(): string
  close(): Promise<void>
}

export interface LinkFailure {
  error: CodedError
  /** The server does not know the session. The request is sent again in a new one, unless it `mayHaveRun`. */
  isForgotten?: boolean
  mayHaveRun?: boolean
}

export interface Reading {
  pace?: Call['pace']
  list?: ListFilter
  /** Told the id of each question that comes with this reply, before the SDK reads it. */
  asked?(id: unknown): void
}

/** Changes the reply to a tools/list before the SDK reads it. */
export interface ListFilter {
  filter(body: AsyncIterable<Uint8Array>, isEventStream: boolean): AsyncIterable<Uint8Array>
  /** Whether that reply had this event, so that a stream which resumes from it belongs to it. */
  sent(eventId: string): boolean
}
