import { CodedError } from '@workbench/common'
import { type Caller, type IntegrationAccount, requireIntegration } from '@workbench/gateway'
import type { Registry } from '@workbench/registry'
import { openConnection, pinAccount } from '../connection.ts'
import { admitRaw } from '../gates.ts'
import type { ProxyOptions } from '../options.ts'
import { createTokens } from '../tokens.ts'

export function requireProxy(registry: Registry, name: string) {
  const integration = requireIntegration(registry, name)
  if (integration.proxy) return { integration, ...integration.proxy }
  throw new CodedError('NOT_ALLOWED', `${name} offers no raw access. Use its tools.`)
}

export function createCurlSessions(options: ProxyOptions) {
  const { registry, publicUrl } = options
  const tokens = createTokens<IntegrationAccount[]>(options, { kind: 'curl-token', prefix: 'wbc_' })

  async function start(caller: Caller, wanted: IntegrationAccount[]) {
    const { userId } = caller
    const scope: IntegrationAccount[] = []
    const bases: Record<string, string> = {}
    for (const one of wanted) {
      admitRaw(caller, one)
      const proxy = requireProxy(registry, one.integration)
      const pinned = await pinAccount(options, userId, one)
      const { base } = await openConnection(options, { ...proxy, userId, account: pinned.account })
      scope.push(pinned)
      bases[one.integration] = base.href
    }
    return { ...(await tokens.issue(caller, scope)), baseUrl: `${publicUrl}/c`, bases }
  }

  return { start, tokens }
}
