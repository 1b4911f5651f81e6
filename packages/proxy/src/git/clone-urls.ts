import { CodedError } from '@workbench/common'
import type { Call, Definition } from '@workbench/core'
import type { WantedClone } from '@workbench/gateway'
import { createAccessTokens } from '../access-tokens.ts'
import type { ProxyOptions } from '../options.ts'
import { type Repository, requireGitAccess } from '../permissions.ts'

export function requireGit({ name, git }: Definition) {
  if (git) return git
  throw new CodedError('NOT_ALLOWED', `The manifest of ${name} has no \`git\`, so Git is closed.`)
}

export function createCloneUrls(options: ProxyOptions) {
  const tokens = createAccessTokens<Repository>(options, { kind: 'git-token', prefix: 'wbg_' })

  async function create(definition: Definition, call: Call, wanted: WantedClone) {
    requireGit(definition)
    // The account is named, so that the URL keeps to it when its user chooses another default.
    const { account } = await call.credential()
    const approved = call.permit?.approved ?? false
    const repository = { ...wanted, integration: definition.name, account, approved }
    requireGitAccess(call.caller, repository)
    const { token, expiresAt } = await tokens.issue(call.caller, repository)
    return { url: `${options.publicUrl}/git/${token}/${wanted.repositoryPath}.git`, expiresAt }
  }

  return { create, tokens }
}
