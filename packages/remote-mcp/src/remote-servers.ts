import { CodedError } from '@workbench/common'
import {
  type Actor,
  type Definition,
  type Definitions,
  type Driver,
  freeName,
  type Provider,
} from '@workbench/core'
import { check } from './access/check.ts'
import { type Access, type AccessOptions, createAccessContext } from './access/context.ts'
import { createRechecks } from './access/rechecks.ts'
import { replaceKey } from './access/replace-key.ts'
import { createSignInFlow, type PendingSignIn } from './access/sign-in.ts'
import { upstreamOf } from './access/upstream.ts'
import { type ImportFile, importServers } from './import/import.ts'
import { PRESETS } from './presets.ts'
import {
  createServers,
  type NewKey,
  type ServersOptions,
  serverNotFound,
} from './servers/servers.ts'
import { KIND, type RemoteServer, type ServerSpec, serverOf } from './servers/store.ts'
import type { Upstream, Upstreams } from './upstream.ts'
import { configEntryOf, viewOf } from './views.ts'

export type RemoteServersOptions = AccessOptions & ServersOptions & { definitions: Definitions }
export type RemoteServers = ReturnType<typeof createRemoteServers>
export type Person = Required<Actor>

export function createRemoteServers(options: RemoteServersOptions) {
  const { definitions } = options
  const context = createAccessContext(options)
  const { now } = context
  const flow = createSignInFlow(context)
  const rechecks = createRechecks(context, options.now)
  const servers = createServers(options)
  const made = new WeakMap<Access, Upstream>()
  const asServers = new WeakMap<Definition, RemoteServer>()

  async function upstreamFor(userId: string, server: RemoteServer) {
    const access = await context.accessOf(userId, server)
    const upstream = made.get(access) ?? upstreamOf(context, rechecks, access)
    made.set(access, upstream)
    return upstream
  }

  const upstreams: Upstreams = {
    async get(userId, name) {
      const definition = await definitions.get(userId, name)
      if (definition?.kind !== KIND) return undefined
      const server = asServers.get(definition) ?? serverOf(definition)
      asServers.set(definition, server)
      return upstreamFor(userId, server)
    },
  }

  /** Past the cache of servers, since a person's last click may have gone to another replica. */
  async function accessesOf(userId: string) {
    const all = await servers.list(userId)
    return Promise.all(all.map((server) => context.accessOf(userId, server)))
  }

  async function named(userId: string, name: string) {
    const server = (await servers.list(userId)).find((it) => it.name === name)
    if (server) return context.accessOf(userId, server)
    throw serverNotFound(name)
  }

  const show = (person: Person, access: Access) => ({
    ...viewOf(person, access, now()),
    /** A plugin has its name, so no agent can reach it. */
    hidden: definitions.isPlugin(access.server.name),
  })

  return {
    servers,
    upstreams,

    driver: (open: (name: string) => Provider): Driver<ServerSpec> => ({
      kind: KIND,
      parse: servers.parse,
      addressOf: ({ url }) => url,
      describe: ({ url }) => ({
        version: 'remote',
        description: `The MCP server at ${new URL(url).host}.`,
        categories: ['remote server'],
        auth: { type: 'remote' },
      }),
      open: ({ name }) => open(name),
      async forget(gone, next) {
        if (!next) await context.effects.delete(serverOf(gone))
        await context.forget(serverOf(gone))
      },
    }),

    setEffect: context.setEffect,
    effectsOf: context.effects.get,

    close() {
      rechecks.close()
      return context.close()
    },

    replaceKey: (person: Person, name: string, key: NewKey) =>
      replaceKey({ context, servers }, person, name, key),

    import: (actor: Actor, file: ImportFile) => importServers(servers, actor, file),

    /** With what is known of each. It waits on none. */
    list: async (person: Person) => (await accessesOf(person.id)).map((it) => show(person, it)),

    async presets(userId: string) {
      const taken = new Set((await servers.list(userId)).map(({ name }) => name))
      const isTaken = (name: string) => taken.has(name) || servers.isReserved(name)
      return PRESETS.map((preset) => ({ ...preset, name: freeName(preset.label, isTaken) }))
    },

    async check(person: Person, name: string) {
      await check(context, await named(person.id, name))
      return show(person, await named(person.id, name))
    },

    async configEntries(userId: string, { relays }: { relays: boolean }) {
      const accesses = (await accessesOf(userId)).filter(
        (it) => !definitions.isPlugin(it.server.name),
      )
      return accesses.flatMap((access) => configEntryOf(access, relays) ?? [])
    },

    startSignIn: async (userId: string, name: string, returnTo: string) =>
      flow.start(await named(userId, name), returnTo),

    findSignIn: flow.find,

    /** Takes a callback in this user's browser. Gives the name, or `BAD_STATE` or `OTHER_USER`. */
    async finishSignIn(userId: string, query: URLSearchParams) {
      const { serverId } = await flow.claim(userId, query)
      const current = async () => (await servers.list(userId)).find(({ id }) => id === serverId)
      const server = await current()
      if (!server) throw new CodedError('BAD_STATE', 'That server was removed, or has a new URL.')
      await flow.finish(await context.accessOf(userId, server), query)
      // It may have gone while the vendor was answering.
      if (!(await current())) await context.forget(server)
      return server.name
    },

    /** Tells whoever began a sign-in, and their waiting agents, why its callback was not used. */
    async failSignIn({ userId, serverId }: PendingSignIn, error: CodedError) {
      const server = (await servers.list(userId)).find(({ id }) => id === serverId)
      if (server) await flow.fail(await context.accessOf(userId, server), error)
    },

    signOut: async (userId: string, name: string) => flow.signOut(await named(userId, name)),
  }
}
