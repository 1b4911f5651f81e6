import type { Client } from '@modelcontextprotocol/client'
import type { Reading, SessionHost } from '@workbench/mcp-client'
import type { Outbound } from '../send.ts'

/** Names the call behind a request, since the SDK hands a transport nothing else of it. It is not sent. */
export const CALL_HEADER = 'x-workbench-call'

/** What a session of either transport needs to reach its server. */
export interface Wire {
  name: string
  url: string
  host: SessionHost
  /** With the newest credentials. It goes to `url`, unless the request has its own. */
  send(request: Omit<Outbound, 'onToken'>): Promise<Response>
  /** The same for a request that the server need not serve. A refusal says nothing of its health or the sign-in. */
  sendOptional: Wire['send']
  /** How each running request wants its reply read, by its `CALL_HEADER`. */
  readings: Map<string | undefined, Reading>
}

/** A session that has been opened over either transport. */
export interface Opened {
  client: Client
  /** Whether the server keeps state for it. */
  isStateful: boolean
  /** Given if any process can go on with it. */
  resumable?: Resumable
  /** Why its transport closed by itself. */
  dropped?(): Error | undefined
  /** Asks the server to forget it. */
  end?(): Promise<unknown>
}

export interface Resumable {
  id: string
  /** The server's answer to `initialize`. */
  greeting: Record<string, unknown>
}
