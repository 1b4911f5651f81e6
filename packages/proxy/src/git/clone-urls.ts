import { CodedError } from '@workbench/common'
import { requireIntegration } from '@workbench/connections'
import type { Caller } from '@workbench/core'
import type { WantedClone } from '@workbench/gateway'
import type { Registry } from '@workbench/registry'
import { pinAccount } from '../connection.ts'
import { admitGit } from '../gates.ts'
import type { ProxyOptions } from '../options.ts'
import { createTokens } from '../tokens.ts'

export type Repository = WantedClone

export function requireGit(registry: Registry, name: string) {
  const integration = requireIntegration(registry, name)
  if (integration.git) return { integration, ...integration.git }
  throw new CodedError('NOT_ALLOWED', `The manifest of ${name} has no \`git\`, so Git is closed.`)
}

export function createCloneUrls(options: ProxyOptions) {
  const { registry, publicUrl } = options
  const tokens = createTokens<Repository>(options, { kind: 'git-token', prefix: 'wbg_' })

  async function create(caller: Caller, wanted: Repository) {
    requireGit(registry, wanted.integration)
    admitGit(caller, wanted)
    const pinned = await pinAccount(options, caller.userId, wanted)
    const { token, expiresAt } = await tokens.issue(caller, { ...wanted, ...pinned })
    return { url: `${publicUrl}/git/${token}/${wanted.repositoryPath}.git`, expiresAt }
  }

  return { create, tokens }
}
