import { CodedError, type Fetch } from '@workbench/common'
import type { CredentialWatch } from '@workbench/connections'
import { parseAccount, redactFailure, toFailure, withDeadline } from '@workbench/core'
import type { IntegrationAccount } from '@workbench/gateway'
import type { Integration, ToolContext } from '@workbench/plugin-sdk'
import { resolveBaseUrl } from './base-url.ts'
import type { ProxyOptions } from './options.ts'

export interface OpenConnection {
  ctx: ToolContext
  base: URL
  /** Every secret that the connection has had since it was opened. */
  secrets(): string[]
  /** Sends the request by `ctx.http`, or by `own`. Rejects with NOT_CONNECTED if the key is refused. */
  send(url: string | URL, init: RequestInit, own?: Fetch): Promise<Response>
}

export interface Wanted {
  integration: Integration
  baseUrl: Parameters<typeof resolveBaseUrl>[0]
  userId: string
  account?: string
}

/** Opens a connection as a tool call does. A failure names the integration and holds no secret. */
export async function openConnection(
  { openContext, timeoutMs, log }: ProxyOptions,
  { integration, baseUrl, userId, account }: Wanted,
  signal?: AbortSignal,
): Promise<OpenConnection> {
  let secretsOf = (): string[] => []
  function conceal(secrets: () => string[]) {
    secretsOf = secrets
  }

  let watch: CredentialWatch | undefined

  try {
    return await withDeadline({ timeoutMs, signal }, async (deadline) => {
      const ctx = await openContext(
        integration,
        { ...deadline, userId, account, conceal },
        (it) => {
          watch = it
        },
      )
      const base = await resolveBaseUrl(baseUrl, ctx).catch(async (error) => {
        await watch?.settle(error)
        throw error
      })

      async function send(url: string | URL, init: RequestInit, own?: Fetch) {
        const response = await (own ?? ctx.http)(url, init)
        if (own) await watch?.note(response)
        await watch?.settle().catch((error) => {
          response.body?.cancel().catch(() => {})
          throw error
        })
        return response
      }
      return { ctx, base, secrets: secretsOf, send }
    })
  } catch (thrown) {
    const { error, message, ...details } = redactFailure(toFailure(thrown), secretsOf())
    if (error === 'TOOL_FAILED') log.warn({ integration: integration.name, userId }, message)
    throw new CodedError(error, message, { details: { ...details, integration: integration.name } })
  }
}

/** Names the account, so that a token keeps to it when its user chooses another default. */
export async function pinAccount(
  { connections }: ProxyOptions,
  userId: string,
  { integration, account }: IntegrationAccount,
): Promise<IntegrationAccount> {
  const label = parseAccount(account)
  const connection = await connections.get(userId, integration, label)
  return { integration, account: connection?.account ?? label }
}
