import type { Readable } from 'node:stream'

export type ReplyHeaders = Record<string, string | string[] | undefined>

export interface Reply {
  status: number
  statusText: string
  headers: ReplyHeaders
  /** The bytes as they were sent. Destroying it early closes the socket. */
  wire: Readable
  /** The request's own `pace`. A body that waits for it is not taken for abandoned. */
  pace(bytes: number): Promise<void> | undefined
}

/** A response as Node's own HTTP modules would give it. */
export interface NodeReply {
  status: number
  headers: ReplyHeaders
  /** Destroying it cancels the request. */
  body: Readable
}
