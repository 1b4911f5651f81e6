import { CodedError, createKeyedQueue, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import { type Job, runJob } from '../tools/jobs/run-job.ts'
import type { Outcome, Packed, Stored } from './jobs/state.ts'
import { keyOf, originOf, ownerIdOf } from './server-key.ts'

const MAX_ATTEMPTS = 10

/** One person's one account on a server. A server that needs none has the account `''`. */
export interface AccountRef {
  userId: string
  account: string
}

/** How many of an account's changes wait, and how many of those it has shown to the managers. */
export interface AccountCounts extends AccountRef {
  waiting: number
  shared: number
  revision: number
}

interface Versioned extends Packed {
  revision: number
}

export interface Work<Input, Result> {
  job: Job<Input & Stored, Outcome<Result>>
  input: Input
  /** Of the input, in bytes. */
  length?: number
  /** Whose turn in a thread it takes. The account's person by default. */
  userId?: string
}

/** Each account's baseline and each server's ledger, which every replica may change. */
export interface Baselines {
  /** Grows whenever a list that was reviewed earlier may come out differently. */
  versionOf(server: StoredDefinition): Promise<number>
  accountsOf(server: StoredDefinition): Promise<AccountCounts[]>
  /** Runs a job on an account's baseline, and stores what it changed. */
  change<Input, Result>(
    server: StoredDefinition,
    account: AccountRef,
    work: Work<Input, Result>,
  ): Promise<Outcome<Result>>
  forget(server: StoredDefinition): Promise<void>
}

export function createBaselines(records: <T>(kind: string) => Records<T>): Baselines {
  const baselines = records<Versioned>('tool-baselines')
  const ledgers = records<Versioned>('tool-ledgers')
  const accounts = records<AccountCounts[]>('tool-change-counts')
  const versions = records<number>('tool-change-versions')
  const turns = createKeyedQueue()
  const serverKey = (server: StoredDefinition) => `${keyOf(server)} ${originOf(server)}`
  const accountKey = (server: StoredDefinition, { userId, account }: AccountRef) =>
    `${serverKey(server)} ${userId}/${account}`

  /** False if another process wrote first. */
  async function replace(
    kept: Records<Versioned>,
    key: string,
    { old, next, userId }: { old?: Versioned; next?: Packed; userId?: string },
  ) {
    if (!next) return true
    if (!old) return kept.add(key, { ...next, revision: 1 }, { userId })
    const { revision } = old
    const swap = (now: Versioned) =>
      now.revision === revision ? { ...next, revision: revision + 1 } : undefined
    return (await kept.update(key, swap)) !== undefined
  }

  async function upsert<T>(kept: Records<T>, server: StoredDefinition, empty: T, to: (it: T) => T) {
    await kept.add(serverKey(server), empty, { userId: ownerIdOf(server) })
    await kept.update(serverKey(server), to)
  }

  const count = (server: StoredDefinition, counts: AccountCounts) =>
    upsert(accounts, server, [], (all) => {
      const old = all.find((it) => it.userId === counts.userId && it.account === counts.account)
      return old && old.revision > counts.revision
        ? all
        : [...all.filter((it) => it !== old), counts]
    })

  async function attempt<Input, Result>(
    server: StoredDefinition,
    { userId, account }: AccountRef,
    work: Work<Input, Result>,
  ) {
    const key = accountKey(server, { userId, account })
    // A ledger that is laxer than a baseline means an acceptance. So it is read last, and written first.
    const baseline = await baselines.get(key)
    const ledger = await ledgers.get(serverKey(server))
    const length = (work.length ?? 0) + (baseline?.length ?? 0) + (ledger?.length ?? 0)
    const input = { ...work.input, baseline, ledger }
    const outcome = await runJob(work.job, input, { userId: work.userId ?? userId, length })

    const forAll = { old: ledger, next: outcome.ledger, userId: ownerIdOf(server) }
    if (!(await replace(ledgers, serverKey(server), forAll))) return undefined
    const isStored = await replace(baselines, key, {
      old: baseline,
      next: outcome.baseline,
      userId,
    })
    if (outcome.outdatesLists) await upsert(versions, server, 0, (version) => version + 1)
    if (!isStored) return undefined
    if (outcome.baseline) {
      const { waiting, shared } = outcome
      const revision = (baseline?.revision ?? 0) + 1
      await count(server, { userId, account, waiting, shared, revision })
    }
    return outcome
  }

  const accountsOf = async (server: StoredDefinition) =>
    (await accounts.get(serverKey(server))) ?? []

  return {
    accountsOf,
    versionOf: async (server) => (await versions.get(serverKey(server))) ?? 0,

    change: (server, account, work) =>
      turns.run(accountKey(server, account), async () => {
        const once = () => attempt(server, account, work)
        // People wait for each other only after they have both changed the ledger.
        let outcome = await once()
        for (let tries = 1; !outcome && tries < MAX_ATTEMPTS; tries++) {
          outcome = await turns.run(serverKey(server), once)
        }
        if (outcome) return outcome
        const message = `The tools of ${server.name} keep changing. Try again.`
        throw new CodedError('INTEGRATION_CHANGED', message)
      }),

    async forget(server) {
      for (const it of await accountsOf(server)) await baselines.delete(accountKey(server, it))
      for (const kept of [ledgers, accounts, versions]) await kept.delete(serverKey(server))
    },
  }
}
