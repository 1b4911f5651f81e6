import { CodedError, codeOf, createKeyedQueue, type Records } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import { LRUCache } from 'lru-cache'
import { type Job, runJob } from '../tools/jobs/run-job.ts'
import { commonBaselines } from './common-baselines.ts'
import type { Outcome, Packed, Stored } from './jobs/state.ts'
import { keyOf, originOf, ownerIdOf } from './server-key.ts'

const MAX_ATTEMPTS = 10
/** A team's first searches, or their first after a restart, ask for the same runs within minutes. */
const RECENT_RUNS = { max: 100, ttl: 2 * 60_000, ttlAutopurge: true }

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
  /** Of its baseline. */
  digest: string
}

/** Without `gzipped`, it is one of the server's common baselines. */
type Kept = Pick<Packed, 'digest' | 'length'> & Partial<Packed>
type Versioned<T> = T & { revision: number }

export interface Work<Input, Result> {
  job: Job<Input & Stored, Outcome<Result>>
  input: Input
  /** Of the input, in bytes. */
  length?: number
  /** Equal for equal jobs and inputs. With it, accounts that have the same baseline share one run. */
  key?: string
  /** With it, a locked or full database fails nothing: the outcome is given, and this is called. */
  onUnstored?(): void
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
  const baselines = records<Versioned<Kept>>('tool-baselines')
  const commons = records<Packed>('tool-common-baselines')
  const ledgers = records<Versioned<Packed>>('tool-ledgers')
  const accounts = records<AccountCounts[]>('tool-change-counts')
  const versions = records<number>('tool-change-versions')
  const runs = new LRUCache<string, Promise<Outcome<unknown> | undefined>>(RECENT_RUNS)
  const turns = createKeyedQueue()
  const serverKey = (server: StoredDefinition) => `${keyOf(server)} ${originOf(server)}`
  const accountKey = (server: StoredDefinition, { userId, account }: AccountRef) =>
    `${serverKey(server)} ${userId}/${account}`

  /** False if another process wrote first. */
  async function replace<T extends object>(
    kept: Records<Versioned<T>>,
    key: string,
    { old, next, userId }: { old?: Versioned<T>; next?: T; userId?: string },
  ) {
    if (!next) return true
    if (!old) return kept.add(key, { ...next, revision: 1 }, { userId })
    const { revision } = old
    const swap = (now: Versioned<T>) =>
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

  const commonOf = (server: StoredDefinition) =>
    commonBaselines(commons, serverKey(server), async (digest) =>
      (await accountsOf(server)).some((it) => it.digest === digest),
    )

  /** Gives nothing if the common baseline has gone, since the account has just moved on to another. */
  function run<Input, Result>(
    server: StoredDefinition,
    work: Work<Input, Result> & { userId: string },
    kept: Kept | undefined,
    ledger: Packed | undefined,
  ) {
    async function start() {
      const isCommon = kept && !kept.gzipped
      const baseline = isCommon ? await commonOf(server).get(kept.digest) : (kept as Packed)
      if (isCommon && !baseline) return undefined
      const length = (work.length ?? 0) + (kept?.length ?? 0) + (ledger?.length ?? 0)
      return runJob(work.job, { ...work.input, baseline, ledger }, { userId: work.userId, length })
    }
    if (!work.key) return start()
    const key = `${work.key} ${kept?.digest} ${ledger?.digest}`
    const known = runs.get(key) as ReturnType<typeof start> | undefined
    if (known) return known
    const started = start()
    runs.set(key, started)
    // A list in which something is held is as long as the list itself, and is not worth its memory.
    const forget = () => runs.delete(key)
    started.then((outcome) => (!outcome || outcome.result) && forget(), forget)
    return started
  }

  /** False if another process wrote first. */
  async function store(
    server: StoredDefinition,
    { userId, account }: AccountRef,
    old: Versioned<Kept> | undefined,
    { baseline, waiting, shared }: Outcome<unknown>,
  ) {
    if (!baseline) return true
    const { digest, length } = baseline
    const common = commonOf(server)
    const others = (await accountsOf(server)).filter((it) => it.userId !== userId)
    const isCommon = others.some((it) => it.digest === digest)
    if (isCommon) await common.keep(baseline)
    const next = isCommon ? { digest, length } : baseline
    const key = accountKey(server, { userId, account })
    if (!(await replace<Kept>(baselines, key, { old, next, userId }))) return false
    const revision = (old?.revision ?? 0) + 1
    await count(server, { userId, account, waiting, shared, revision, digest })
    if (isCommon) await common.keep(baseline)
    if (old) await common.release(old.digest)
    return true
  }

  async function attempt<Input, Result>(
    server: StoredDefinition,
    account: AccountRef,
    work: Work<Input, Result>,
  ) {
    // A ledger that is laxer than a baseline means an acceptance. So it is read last, and written first.
    const baseline = await baselines.get(accountKey(server, account))
    const ledger = await ledgers.get(serverKey(server))
    const userId = work.userId ?? account.userId
    const outcome = await run(server, { ...work, userId }, baseline, ledger)
    if (!outcome) return undefined

    try {
      const forAll = { old: ledger, next: outcome.ledger, userId: ownerIdOf(server) }
      if (!(await replace<Packed>(ledgers, serverKey(server), forAll))) return undefined
      const isStored = await store(server, account, baseline, outcome)
      if (outcome.outdatesLists) await upsert(versions, server, 0, (version) => version + 1)
      return isStored ? outcome : undefined
    } catch (error) {
      if (!work.onUnstored || !codeOf(error)?.startsWith('STORE_')) throw error
      work.onUnstored()
      // What was noticed goes on the record when a later review stores it.
      return { ...outcome, noticed: [] }
    }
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
      const all = await accountsOf(server)
      for (const it of all) await baselines.delete(accountKey(server, it))
      for (const kept of [ledgers, accounts, versions]) await kept.delete(serverKey(server))
      for (const digest of new Set(all.map((it) => it.digest)))
        await commonOf(server).release(digest)
    },
  }
}
