import { CodedError } from '@workbench/common'
import { requireIntegration } from '@workbench/connections'
import { type Caller, toFailure } from '@workbench/core'
import type { CurlSession, IntegrationAccount } from '@workbench/gateway'
import { rawWriteRule } from '@workbench/policy'
import type { Registry } from '@workbench/registry'
import { openConnection, pinAccount } from '../connection.ts'
import { admitRaw, mayNotWrite, type RawScope } from '../gates.ts'
import type { ProxyOptions } from '../options.ts'
import { createTokens } from '../tokens.ts'
import { rulesFor } from './rules.ts'

export function requireProxy(registry: Registry, name: string) {
  const integration = requireIntegration(registry, name)
  if (integration.proxy) return { integration, ...integration.proxy }
  throw new CodedError('NOT_ALLOWED', `${name} offers no raw access. Use its tools.`)
}

export function createCurlSessions(options: ProxyOptions) {
  const { registry, publicUrl, approvals } = options
  const tokens = createTokens<RawScope[]>(options, { kind: 'curl-token', prefix: 'wbc_' })

  /** Curl cannot wait for a person, so what they approve is the token. */
  async function issueApproved(caller: Caller, accounts: IntegrationAccount[]) {
    const { integration = '' } = accounts[0] ?? {}
    if (!approvals) throw mayNotWrite(integration)
    const use = { integration, tool: 'curl_session', effect: 'destructive' } as const
    const args = { integrations: accounts.map((it) => it.integration), write: true }
    const approval = await approvals.redeem(caller, { ...use, rawWrite: accounts, args })
    try {
      const issued = await tokens.issue(
        caller,
        accounts.map((it) => ({ ...it, approved: true })),
      )
      await approval.settle({ outcome: 'ok', wentOut: true })
      return issued
    } catch (error) {
      await approval.settle({ outcome: toFailure(error).error, wentOut: false })
      throw error
    }
  }

  async function start(
    caller: Caller,
    wanted: IntegrationAccount[],
    { write }: { write?: boolean } = {},
  ): Promise<CurlSession> {
    const { userId, policy } = caller
    const accounts: IntegrationAccount[] = []
    const bases: Record<string, string> = {}
    const writeOnly: string[] = []
    for (const one of wanted) {
      admitRaw(caller, one)
      if (write && rawWriteRule(policy, one.integration) === 'deny')
        throw mayNotWrite(one.integration)
      const proxy = requireProxy(registry, one.integration)
      const pinned = await pinAccount(options, userId, one)
      const { base } = await openConnection(options, { ...proxy, userId, account: pinned.account })
      accounts.push(pinned)
      bases[one.integration] = base.href
      if (rulesFor(proxy, 'GET', '').effect === 'write') writeOnly.push(one.integration)
    }

    const writesUnasked = wanted.every((it) => rawWriteRule(policy, it.integration) === 'allow')
    const writes = write ?? writesUnasked
    const issued =
      writes && !writesUnasked
        ? await issueApproved(caller, accounts)
        : await tokens.issue(
            caller,
            accounts.map((it) => ({ ...it, readOnly: !writes })),
          )
    const session = { ...issued, baseUrl: `${publicUrl}/c`, bases, write: writes }
    if (writes || writeOnly.length === 0) return session
    const note = `Every request to ${writeOnly.join(' or ')} counts as a write, and needs a token with write: true.`
    return { ...session, note }
  }

  return { start, tokens }
}
