import { type Clock, CodedError, type Records, randomId } from '@workbench/common'
import type { Use } from '../policy.ts'
import { fingerprintOf } from './fingerprint.ts'

const ANSWER_WITHIN_MS = 30 * 60_000
const USE_WITHIN_MS = 10 * 60_000
const MAX_PENDING_PER_AGENT = 50

export interface Call extends Use {
  account?: string
  args: unknown
}

export interface Asker {
  userId: string
  agent: { id: string; name: string }
}

export interface Approval extends Omit<Call, 'args'> {
  id: string
  agent: Asker['agent']
  status: 'pending' | 'approved' | 'refused' | 'used'
  createdAt: number
  expiresAt: number
}

type Stored = Approval & { fingerprint: string }

export interface ApprovalOptions {
  records<T>(kind: string): Records<T>
  urlOf(id: string): string
  now?: Clock
}

export type Approvals = ReturnType<typeof createApprovals>

export const isApprovalId = (id: string) => id.startsWith('apr_')

const shown = ({ fingerprint: _fingerprint, ...approval }: Stored): Approval => approval
const gone = () =>
  new CodedError(
    'APPROVAL_NOT_FOUND',
    'This request has expired, or it was made for someone else. Have your agent call again.',
  )

export function createApprovals({ records, urlOf, now = Date.now }: ApprovalOptions) {
  // A user's approvals are one record, so that finding one and spending it is a single atomic step.
  const byUser = records<Stored[]>('approvals')
  const argsById = records<{ args: unknown }>('approval-args')
  const live = (all: Stored[] = []) => all.filter(({ expiresAt }) => expiresAt > now())
  const find = async (userId: string, id: string) =>
    live(await byUser.get(userId)).find((it) => it.id === id)

  /** Lets `change` edit the user's live approvals in place, and gives back what it returns. */
  async function edit<T>(userId: string, change: (all: Stored[]) => T): Promise<T | undefined> {
    let result: T | undefined
    await byUser.add(userId, [], { userId })
    await byUser.update(userId, (stored) => {
      const all = live(stored)
      result = change(all)
      return all
    })
    return result
  }

  return {
    /** Spends this agent's approval for this very call. Without one, it asks the user and rejects. */
    async redeem({ userId, agent }: Asker, { args, ...call }: Call): Promise<void> {
      const fingerprint = fingerprintOf([agent.id, call, args])
      const createdAt = now()
      const expiresAt = createdAt + ANSWER_WITHIN_MS
      const fresh: Stored = {
        ...call,
        id: randomId('apr'),
        agent,
        status: 'pending',
        createdAt,
        expiresAt,
        fingerprint,
      }

      const approval = await edit(userId, (all) => {
        const known = all.find((it) => it.fingerprint === fingerprint && it.status !== 'used')
        if (known?.status === 'approved') known.status = 'used'
        if (known) return known
        const pending = all.filter((it) => it.agent.id === agent.id && it.status === 'pending')
        if (pending.length >= MAX_PENDING_PER_AGENT) return undefined
        all.push(fresh)
        return fresh
      })

      if (!approval) {
        const message = `This agent has ${MAX_PENDING_PER_AGENT} calls waiting for approval, which is the limit. Ask the user to answer those first.`
        throw new CodedError('RATE_LIMITED', message, { details: { retryAfterSec: 60 } })
      }
      if (approval.status === 'used') return
      if (approval.status === 'refused') {
        throw new CodedError(
          'NOT_ALLOWED',
          'The user refused this call. Ask them what to do instead.',
        )
      }
      const { id } = approval
      await argsById.add(id, { args }, { userId, expiresAt: approval.expiresAt + USE_WITHIN_MS })
      const url = urlOf(id)
      throw new CodedError(
        'APPROVAL_REQUIRED',
        `This call needs the user's approval. Ask them to open ${url}, call wait_for_connection with the approvalId, then make exactly the same call again.`,
        { details: { approvalId: id, url } },
      )
    },

    /** Nothing once it has expired, or for another user. */
    status: async (userId: string, id: string) => (await find(userId, id))?.status,

    /** Newest first, without their arguments. */
    list: async (userId: string) =>
      live(await byUser.get(userId))
        .map(shown)
        .reverse(),

    async get(userId: string, id: string): Promise<Approval & { args: unknown }> {
      const approval = await find(userId, id)
      const stored = approval && (await argsById.get(id))
      if (!stored) throw gone()
      return { ...shown(approval), args: stored.args }
    },

    /** The first answer stands. */
    async answer(userId: string, id: string, approve: boolean): Promise<Approval> {
      const approval = await edit(userId, (all) => {
        const found = all.find((it) => it.id === id)
        if (found?.status !== 'pending') return found
        found.status = approve ? 'approved' : 'refused'
        found.expiresAt = now() + USE_WITHIN_MS
        return found
      })
      if (!approval) throw gone()
      return shown(approval)
    },
  }
}
