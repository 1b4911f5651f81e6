import { type Actor, type Clock, CodedError, type Emit, type Fetch } from '@workbench/common'
import {
  type Account,
  type Connection,
  type ConnectionInfo,
  type ConnectionRef,
  type ConnectionStore,
  DEFAULT_ACCOUNT,
  type Definition,
  type Definitions,
  parseAccount,
  type Viewer,
} from '@workbench/core'
import { toAccount } from './accounts.ts'
import type { AuthMode, AuthModes, SignInRequest } from './mode.ts'
import { runProbe } from './probe.ts'

/** One of a user's own connections, as a route names it. With no `account`, their default one. */
export interface ConnectionTarget extends Viewer {
  /** The integration's name, or the id of one whose name another has taken. */
  integration: string
}

/** Something that happened to one account. `integration` is a name. */
export interface AccountChange {
  action:
    | 'connection.saved'
    | 'connection.removed'
    | 'connection.default'
    | 'server.signed-in'
    | 'server.signed-out'
  integration: string
  account: string
}

/** Agents come in by the API, and people by every other door. */
export const kindOfActor = ({ door }: Actor) => (door === 'api' ? 'agent' : 'person')

/** Making, choosing and ending a user's own connections. */
export interface Connections {
  /** Each names its integration. Those of a plugin that is no longer loaded are included. */
  list(userId: string): Promise<Account[]>
  /** The label of the account that a target means. */
  labelOf(target: ConnectionTarget): Promise<string>
  /** Connects with what the user typed into a key form, once the manifest's probe has passed it. */
  saveValues(target: ConnectionTarget, values: unknown, actor: Actor): Promise<ConnectionRef>
  /** Gives the URL at which the person signs in, for OAuth and for remote servers. */
  startSignIn(definition: Definition, viewer: Viewer, request: SignInRequest): Promise<string>
  setDefault(target: ConnectionTarget, actor: Actor): Promise<void>
  disconnect(target: ConnectionTarget, actor: Actor): Promise<void>
  /** Ends everyone's connections to a definition that is gone. */
  disconnectAll(definition: Definition): Promise<void>
}

export interface ConnectionsOptions {
  definitions: Definitions
  store: ConnectionStore
  modes: AuthModes
  /** One hop to a public address, for a probe's `credentials: 'omit'`. */
  publicFetch: Fetch
  emit?: Emit<AccountChange>
  now?: Clock
}

export async function refOf(
  store: ConnectionStore,
  { id }: Pick<Definition, 'id'>,
  { userId, account }: Viewer,
): Promise<ConnectionRef> {
  const label = parseAccount(account) ?? (await store.get(userId, id))?.account
  return { ownerId: userId, integration: id, account: label ?? DEFAULT_ACCOUNT }
}

const notFound = ({ integration, account }: Omit<AccountChange, 'action'>) =>
  new CodedError('CONNECTION_NOT_FOUND', `You have no "${account}" account on ${integration}.`)

export function createConnections(options: ConnectionsOptions): Connections {
  const { definitions, store, modes, publicFetch, emit, now = Date.now } = options

  /** A credential must stay removable after its plugin is gone, and a plugin's id is its name. */
  async function resolve(target: ConnectionTarget) {
    const { userId, integration } = target
    const definition =
      (await definitions.get(userId, integration)) ?? (await definitions.byId(userId, integration))
    const ref = await refOf(store, definition ?? { id: integration }, target)
    return {
      definition,
      ref,
      shown: { integration: definition?.name ?? integration, account: ref.account },
    }
  }

  /** The name, unless it now means another integration. Then only the id can address this one. */
  async function addressOf(userId: string, id: string) {
    const name = (await definitions.byId(userId, id))?.name
    return name && (await definitions.get(userId, name))?.id === id ? name : id
  }

  const infoOf = async ({ ownerId, integration, account }: ConnectionRef) =>
    (await store.list(ownerId)).find(
      (it) => it.integration === integration && it.account === account,
    )

  /** What is left of a plugin that is gone, under a name that an added integration may now have. */
  const leftOver = async (target: ConnectionTarget) =>
    infoOf(await refOf(store, { id: target.integration }, target))

  async function end(
    definition: Definition | undefined,
    info: ConnectionInfo,
    by: 'person' | 'agent',
  ) {
    for (const mode of Object.values(modes)) await mode.disconnecting?.(info, by)
    // A secret that no longer opens must not keep its row from being deleted.
    const connection = await store
      .get(info.ownerId, info.integration, info.account)
      .catch(() => undefined)
    if (!(await store.delete(info))) return false
    if (definition && connection) await modes[definition.auth.type]?.ended?.(definition, connection)
    return true
  }

  /** Rejects unless a key may be stored: it must not be refused, or replace a working one unchecked. */
  async function verifyKey(definition: Definition, mode: AuthMode, candidate: Connection) {
    const noDeadline = {
      signal: new AbortController().signal,
      offTheClock: <T>(work: () => T) => work(),
    }
    const credential = await mode.open(definition, candidate, noDeadline)
    const result = credential && (await runProbe(definition, credential, candidate, publicFetch))
    if (!result || result.verdict === 'works') return

    const name = definition.displayName ?? definition.name
    if (result.verdict !== 'unknown') {
      const problem =
        result.verdict === 'refused' ? 'refused this key' : 'was not found at that address'
      throw new CodedError(
        'INVALID_VALUES',
        `${name} ${problem}, so nothing was saved. ${result.reason}`,
      )
    }
    if ((await infoOf(candidate))?.status !== 'connected') return
    const message = `${name} could not check this key, so "${candidate.account}" keeps the credential that it has. Try again soon. ${result.reason}`
    throw new CodedError('UPSTREAM_ERROR', message)
  }

  return {
    async list(userId) {
      const accounts = (await store.list(userId)).map(async (info) => ({
        ...toAccount(info),
        integration: await addressOf(userId, info.integration),
      }))
      return Promise.all(accounts)
    },

    labelOf: async (target) => (await resolve(target)).ref.account,

    async saveValues(target, values, actor) {
      const definition = await definitions.require(target.userId, target.integration)
      const mode = modes[definition.auth.type]
      const data = await mode?.fromValues?.(definition, values)
      if (!mode || !data) {
        const message = `${definition.name} takes no key: its auth is ${definition.auth.type}.`
        throw new CodedError('WRONG_AUTH_TYPE', message)
      }
      const ref = await refOf(store, definition, target)
      const unsaved = {
        status: 'connected',
        isDefault: false,
        revision: '',
        connectedAt: 0,
      } as const
      await verifyKey(definition, mode, { ...ref, ...data, ...unsaved })
      await store.save(ref, { ...data, connectedAt: now() })
      await emit?.(actor, {
        action: 'connection.saved',
        integration: definition.name,
        account: ref.account,
      })
      return ref
    },

    async startSignIn(definition, viewer, request) {
      const { name, auth } = definition
      const start = modes[auth.type]?.startSignIn
      if (start) return start(definition, await refOf(store, definition, viewer), request)
      const message = `${name} does not sign in with OAuth: its auth is ${auth.type}.`
      throw new CodedError('WRONG_AUTH_TYPE', message)
    },

    async setDefault(target, actor) {
      const { ref, shown } = await resolve(target)
      if (!(await store.setDefault(ref))) throw notFound(shown)
      await emit?.(actor, { action: 'connection.default', ...shown })
    },

    async disconnect(target, actor) {
      const { definition, ref, shown } = await resolve(target)
      const own = await infoOf(ref)
      const info = own ?? (await leftOver(target))
      if (!info || !(await end(own && definition, info, kindOfActor(actor)))) throw notFound(shown)
      const action = info.kind === 'remote' ? 'server.signed-out' : 'connection.removed'
      await emit?.(actor, { action, ...shown, account: info.account })
    },

    async disconnectAll(definition) {
      // Together, or a service that is down would make each revocation wait its turn to time out.
      const all = await store.listEveryones(definition.id)
      await Promise.all(all.map((info) => end(definition, info, 'person')))
    },
  }
}
