import type { Actor, Emit } from '@workbench/common'
import { mayManage, type StoredDefinition } from '@workbench/core'
import type { AccountCounts, Baselines } from './baselines.ts'
import type { Decided, Input as Decision } from './jobs/decide.ts'
import type { Room, ToolChange } from './jobs/describe.ts'

const ROOM: Room = { changes: 500, length: 2 ** 20 }

/** `id` is absent for a command on a workbench that has no admin. */
export type Reader = Pick<Actor, 'id' | 'admin'>

export interface WaitingCounts {
  /** The changes that this person may see. One that several accounts have counts for each. */
  waiting: number
  /** For a manager: how many other people have changes that they have not shown. */
  otherPeople: number
}

export interface ShownChanges extends WaitingCounts {
  changes: ToolChange[]
  /** How many did not fit. They are shown once these are accepted. */
  more: number
}

export interface Acceptance {
  ids: string[]
  /** Also accepts later texts that differ from these only in their numbers. */
  anyNumbers?: boolean
}

export interface WaitingChange {
  action: 'server.tools-accepted' | 'server.tools-shared'
  integration: string
  what: string
}

/**
 * The changes that wait for a manager. A list may hold private text, so a person sees their own
 * accounts' changes, and a manager also sees those that others have chosen to show.
 */
export interface WaitingChanges {
  count(reader: Reader, server: StoredDefinition): Promise<WaitingCounts>
  show(reader: Reader, server: StoredDefinition, tool?: string): Promise<ShownChanges>
  /**
   * The caller checks that the actor manages the server. It gives what was accepted, which leaves
   * out an id whose tool has changed again. `readerId` is whose changes were shown.
   */
  accept(
    actor: Actor,
    server: StoredDefinition,
    acceptance: Acceptance & { readerId?: string },
  ): Promise<Decided[]>
  /** Shows some of the actor's own changes to the server's managers. */
  share(actor: Actor, server: StoredDefinition, ids: string[]): Promise<Decided[]>
}

export interface WaitingOptions {
  users: { get(id: string): Promise<unknown> }
  emit?: Emit<WaitingChange>
}

const isOwn = (reader: Pick<Reader, 'id'>) => (it: AccountCounts) => it.userId === reader.id

export function createWaitingChanges(
  baselines: Baselines,
  { users, emit }: WaitingOptions,
): WaitingChanges {
  /** The reader's own accounts, and for a manager the others, as far as changes wait in them. */
  async function accountsFor(reader: Reader, server: StoredDefinition) {
    const all = (await baselines.accountsOf(server)).filter((it) => it.waiting > 0)
    const rest = mayManage(reader, server) ? all.filter((it) => !isOwn(reader)(it)) : []
    // A person's baseline goes when they are removed, but their counts stay.
    const people = await Promise.all(rest.map((it) => users.get(it.userId)))
    const others = rest.filter((_, at) => people[at])
    const unseen = others.filter((it) => it.waiting > it.shared).map((it) => it.userId)
    const own = all.filter(isOwn(reader))
    const amounts = [...own.map((it) => it.waiting), ...others.map((it) => it.shared)]
    const waiting = amounts.reduce((sum, it) => sum + it, 0)
    return {
      own,
      showing: others.filter((it) => it.shared > 0),
      silent: others.filter((it) => it.shared === 0),
      counts: { waiting, otherPeople: new Set(unseen).size },
    }
  }

  async function decide(
    actor: Actor,
    server: StoredDefinition,
    accounts: AccountCounts[],
    decisionFor: (account: AccountCounts) => Decision,
  ) {
    const job = await import('./jobs/decide.ts')
    const decided = new Map<string, Decided>()
    for (const account of accounts) {
      const work = { job, input: decisionFor(account), userId: actor.id }
      const { result } = await baselines.change(server, account, work)
      for (const it of result) decided.set(it.id, it)
    }
    return [...decided.values()]
  }

  async function record(
    actor: Actor,
    action: WaitingChange['action'],
    { name }: StoredDefinition,
    decided: Decided[],
  ) {
    const all = decided.map(({ tool, what }) => (what ? `${tool}: ${what}` : tool))
    if (all.length > 0) await emit?.(actor, { action, integration: name, what: summaryOf(all) })
    return decided
  }

  return {
    count: async (reader, server) => (await accountsFor(reader, server)).counts,

    async show(reader, server, tool) {
      const { own, showing, counts } = await accountsFor(reader, server)
      const job = await import('./jobs/describe.ts')
      const changes = new Map<string, ToolChange>()
      const ids = new Set<string>()
      let room = ROOM
      for (const account of [...own, ...showing]) {
        const input = { onlyShared: !own.includes(account), tool, room }
        const { result } = await baselines.change(server, account, {
          job,
          input,
          userId: reader.id,
        })
        for (const it of result.shown) if (!changes.has(it.id)) changes.set(it.id, it)
        for (const id of result.ids) ids.add(id)
        room = result.room
      }
      return { changes: [...changes.values()], more: ids.size - changes.size, ...counts }
    },

    async accept(actor, server, { ids, anyNumbers, readerId = actor.id }) {
      const { own, showing, silent } = await accountsFor({ ...actor, id: readerId }, server)
      const visible = [...own, ...showing]
      const accepted = await decide(actor, server, visible, (account) => ({
        action: 'accept',
        ids,
        anyNumbers,
        onlyShared: !own.includes(account),
      }))
      await record(actor, 'server.tools-accepted', server, accepted)
      // Any job ends the wait of what has been accepted, and so puts the account's counts right.
      const affected = accepted.length > 0 ? [...visible.slice(0, -1), ...silent] : []
      await decide(actor, server, affected, () => ({ action: 'accept', ids: [] }))
      return accepted
    },

    async share(actor, server, ids) {
      const { own } = await accountsFor(actor, server)
      const shared = await decide(actor, server, own, () => ({ action: 'share', ids }))
      return record(actor, 'server.tools-shared', server, shared)
    },
  }
}

/** An entry's subject is cut at a limit, so the count comes first. */
export const summaryOf = (tools: string[]) =>
  tools.length > 1 ? `${tools.length} changes: ${tools.slice(0, 50).join('; ')}` : tools.join()
