import { CodedError } from '@workbench/common'
import {
  type IntegrationAccount,
  parseAccount,
  redactFailure,
  toFailure,
  withDeadline,
} from '@workbench/gateway'
import type { Integration, ToolContext } from '@workbench/plugin-sdk'
import { resolveBaseUrl } from './base-url.ts'
import type { ProxyOptions } from './options.ts'

export interface OpenConnection {
  ctx: ToolContext
  base: URL
  /** Every secret that the connection has had since it was opened. */
  secrets(): string[]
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

  try {
    return await withDeadline({ timeoutMs, signal }, async (deadline) => {
      const ctx = await openContext(integration, { ...deadline, userId, account, conceal })
      return { ctx, base: await resolveBaseUrl(baseUrl, ctx), secrets: secretsOf }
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
