import { CodedError } from '@workbench/common'
import { type Approvals, decide, type Use } from '@workbench/policy'
import type { Caller } from '../caller.ts'
import type { Catalog } from '../catalog/catalog.ts'
import { parseAccount } from '../connections/account.ts'

export const denied = ({ tool, effect }: Use) =>
  new CodedError(
    'NOT_ALLOWED',
    `This agent may not call ${tool} (${effect}). Its user can change that in the portal.`,
  )

export type Authorize = ReturnType<typeof createAuthorize>

/** Holds a call to its agent's policy, and gives the account that it must then use. */
export function createAuthorize(catalog: Catalog, approvals: Approvals) {
  return async (caller: Caller, use: Use, sent: { account?: string; args?: unknown }) => {
    const rule = decide(caller.policy, use)
    if (rule === 'deny') throw denied(use)
    if (rule === 'allow') return { account: sent.account, approved: false }

    const { integration, tool, effect } = use
    // Named now, so that choosing another default cannot move an approved call.
    const { accounts } = await catalog.integration(caller, integration)
    const account = parseAccount(sent.account) ?? accounts.find((it) => it.isDefault)?.account
    // As they were sent: what a schema makes of them need not be JSON.
    await approvals.redeem(caller, { integration, tool, effect, account, args: sent.args ?? {} })
    return { account, approved: true }
  }
}
