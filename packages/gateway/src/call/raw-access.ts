import type { Call, Caller, Definition } from '@workbench/core'
import type { CloneUrlRequest } from '@workbench/plugin-sdk'

export interface IntegrationAccount {
  integration: string
  /** The user's default account when absent. */
  account?: string
}

/** A clone URL, with the tool that asked for it. */
export type WantedClone = CloneUrlRequest & { tool: string }

export interface CurlSession {
  token: string
  baseUrl: string
  expiresAt: number
  /** Whether the token can change things. */
  write: boolean
  /** Names the integrations that a token which only reads cannot use. */
  note?: string
  /** For each integration, the provider's URL that `<baseUrl>/<integration>` stands for. */
  bases: Record<string, string>
}

/** Issues the short-lived tokens with which an agent reaches a provider outside MCP. */
export interface RawAccess {
  /**
   * Without `write`, the token writes only if the agent may do so unasked.
   */
  curlSession(
    caller: Caller,
    wanted: IntegrationAccount[],
    options?: { write?: boolean; signal?: AbortSignal },
  ): Promise<CurlSession>
  cloneUrl(
    definition: Definition,
    call: Call,
    wanted: WantedClone,
  ): Promise<{ url: string; expiresAt: number }>
}
