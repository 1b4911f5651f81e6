import { createRefresher } from '@workbench/auth-oauth'
import { type Clock, createCache, type Leases, type Logger, type Records } from '@workbench/common'
import { mayManage } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import {
  createSignIns,
  recordsStore,
  type SignInStore,
  type StoredSignIn,
} from '@workbench/mcp-signins'
import type { Effect } from '@workbench/plugin-sdk'
import { type Reach, reachOf } from '../servers/addresses.ts'
import type { RemoteServer } from '../servers/store.ts'
import { createAppHomes } from './app-homes.ts'
import { createEffects } from './effects.ts'
import { createFindings, type Findings } from './findings.ts'
import type { Standing } from './status.ts'

/** How late another process's change may be seen. This one's own show at once. */
export const CACHE_MS = 500

export interface AccessOptions {
  records<T>(kind: string): Records<T>
  leases: Leases
  users: {
    get(id: string): Promise<{ admin: boolean } | undefined>
    list(): Promise<{ id: string }[]>
  }
  egress: Pick<Egress, 'publicOnly' | 'publicOr'>
  urls: {
    callback: string
    /** Where the client ID metadata document is served, if vendors can fetch it. */
    clientMetadata?: string
    /** A server's page in the portal. */
    page(name: string): string
  }
  log: Pick<Logger, 'warn'>
  now?: Clock
}

/** A standing, with the means to act on it. */
export interface Access extends Standing {
  reach: Reach
}

export type AccessContext = ReturnType<typeof createAccessContext>

/** Holds each user's sign-in to each server, and what their requests have shown of it. */
export function createAccessContext(options: AccessOptions) {
  const { records, leases, users, egress, urls, log, now = Date.now } = options
  const findings = createFindings(records('server-findings'))
  const appHomes = createAppHomes(records('server-app-home'))
  const effects = createEffects(records('server-effects'))
  const refresher = createRefresher({ leases, now })
  const tokens = createCache<StoredSignIn>({ ttlMs: CACHE_MS, now: options.now })
  const accesses = createCache<Access>({ ttlMs: CACHE_MS, now: options.now })
  const keyOf = (userId: string, { revision }: RemoteServer) => `${userId}/${revision}`

  // By the server's id, which no later server of that name or at another URL shares.
  const storeOf = (userId: string, { id }: RemoteServer, cache?: typeof tokens) =>
    recordsStore({ records, leases, owner: `${userId}/${id}`, userId, cache })

  const signInsOver = (store: SignInStore, reach: Reach) =>
    createSignIns({
      store,
      fetch: reach.confidential,
      callback: { url: urls.callback },
      clientMetadataUrl: urls.clientMetadata,
      signInUrl: urls.page,
      refresher,
      now,
    })

  async function load(userId: string, server: RemoteServer): Promise<Access> {
    // Asked each time, so that a former admin's own servers lose their reach.
    const admin = (await users.get(userId))?.admin === true
    const reach = reachOf(egress, server.url, server.owner === 'everyone' || admin)
    const canManage = mayManage({ id: userId, admin }, server)
    // Past the cache of tokens, or the two delays would add up.
    const signIns = signInsOver(storeOf(userId, server), reach)
    const [signIn, found, corrected] = await Promise.all([
      signIns.status(server.name, server.url),
      findings.get(userId, server),
      effects.get(server),
    ])
    return { userId, server, canManage, reach, signIn, findings: found, effects: corrected }
  }

  const signInsOf = ({ userId, server, reach }: Access) =>
    signInsOver(storeOf(userId, server, tokens), reach)

  const changed = ({ userId, server }: Standing) => accesses.delete(keyOf(userId, server))

  return {
    records,
    urls,
    log,
    now,
    appHomes,
    effects,
    signInsOf,
    signInsOver,
    changed,

    accessOf: async (userId: string, server: RemoteServer) =>
      (await accesses.get(keyOf(userId, server), () => load(userId, server))) ??
      load(userId, server),

    async note(standing: Standing, change: Findings): Promise<void> {
      await findings.merge(standing.userId, standing.server, change)
      changed(standing)
    },

    /** For everyone who uses the server. The caller checks who may. */
    async setEffect(server: RemoteServer, tool: string, effect?: Effect): Promise<void> {
      await effects.set(server, tool, effect)
      accesses.clear()
    },

    /** Deletes everyone's sign-ins to a server that is gone. */
    async forget(server: RemoteServer): Promise<void> {
      const owners = server.owner === 'everyone' ? await users.list() : [{ id: server.owner.user }]
      for (const { id } of owners) {
        const access = await load(id, server)
        if (access.signIn.signedIn) await signInsOf(access).forget(server.name)
        await findings.delete(id, server)
      }
      await appHomes.delete(server)
    },

    /** Lets a refresh that has outlived its call store its token. */
    close: refresher.settled,
  }
}
