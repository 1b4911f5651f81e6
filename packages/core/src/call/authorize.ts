import { CodedError } from '@workbench/common'
import { type Approvals, decide, type Use } from '@workbench/policy'
import type { Caller } from '../caller.ts'
import type { Catalog } from '../catalog/catalog.ts'
import { parseAccount } from '../connections/account.ts'
import { type Attempt, createAttempt } from './attempt.ts'

export const denied = ({ tool, effect }: Use) =>
  new CodedError(
    'NOT_ALLOWED',
    `This agent may not call ${tool} (${effect}). Its user can change that in the portal.`,
  )

export interface Authorized {
  /** The account that the call must use. */
  account?: string
  approved: boolean
  /** Given with an approval. It must be told how the call ends. */
  attempt?: Attempt
}

export type Authorize = ReturnType<typeof createAuthorize>

/** Holds a call to its agent's policy. */
export function createAuthorize(catalog: Catalog, approvals: Approvals) {
  return async (
    caller: Caller,
    use: Use,
    sent: { account?: string; args?: unknown },
  ): Promise<Authorized> => {
    const rule = decide(caller.policy, use)
    if (rule === 'deny') throw denied(use)
    if (rule === 'allow') return { account: sent.account, approved: false }

    const { accounts, auth } = await catalog.integration(caller, use.integration)
    const hasAccounts = auth.type !== 'none' && auth.type !== 'remote'
    if (hasAccounts && accounts.length === 0) {
      // Nobody is asked to approve a call that has no account to run with.
      throw new CodedError('NOT_CONNECTED', `${use.integration} is not connected.`)
    }
    // Named now, so that choosing another default cannot move an approved call.
    const account = parseAccount(sent.account) ?? accounts.find((it) => it.isDefault)?.account
    // As they were sent: what a schema makes of them need not be JSON.
    const call = { ...use, account: hasAccounts ? account : undefined, args: sent.args ?? {} }
    return { account, approved: true, attempt: createAttempt(await approvals.redeem(caller, call)) }
  }
}
