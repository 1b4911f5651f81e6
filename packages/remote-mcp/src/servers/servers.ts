import { CodedError, randomId } from '@workbench/common'
import type { Egress } from '@workbench/egress'
import { requireAllowedAddress } from './addresses.ts'
import { parseApp, parseHeaders, parseIssuer, parseUrl, withValues } from './fields.ts'
import { parseName, RESERVED_NAMES } from './name.ts'
import type { OwnApp, RemoteServer, ServerStore } from './store.ts'

export const MAX_SERVERS = 100

/** Who makes a change. The command line is an admin with no id, and so with no servers of its own. */
export interface Actor {
  id?: string
  admin: boolean
}

/** What is left out stays as it is, unless the URL changes. */
export interface ServerChange {
  url?: string
  /** Lines such as `Authorization: Bearer abc`. They replace all the stored ones. */
  headers?: string[]
  app?: OwnApp | null
  /** Blank removes it. */
  issuer?: string
}

export interface NewKey {
  /** Values by name. Each replaces one header, and the others stay. */
  headers?: Record<string, string>
  /** The same origin, with another key in its path or query. */
  url?: string
}

export interface NewServer extends ServerChange {
  name: string
  url: string
  /** For everyone, rather than for the actor alone. */
  shared: boolean
}

export interface ServersOptions {
  store: ServerStore
  isPlugin(name: string): boolean
  /** The origins of workbench itself. */
  ownOrigins: ReadonlySet<string>
  /** Judges a non-admin's URL. */
  egress: Pick<Egress, 'checkPublic'>
  onChange(): void
  /** A server was removed, or has left this URL. */
  onDrop(server: RemoteServer): Promise<void>
  /** A server was removed. */
  onRemove(server: RemoteServer): Promise<unknown>
}

export type Servers = ReturnType<typeof createServers>

export const serverNotFound = (name: string) =>
  new CodedError(
    'SERVER_NOT_FOUND',
    `There is no remote server named ${JSON.stringify(name.slice(0, 100))}. It may have been removed.`,
  )

export const mayManage = (actor: Actor, server: RemoteServer) =>
  server.userId === undefined ? actor.admin : server.userId === actor.id

export function requireAdmin(actor: Actor, action: string) {
  if (!actor.admin) throw new CodedError('NOT_ALLOWED', `Only an admin can ${action}.`)
}

/** Adds, changes and removes servers. */
export function createServers(options: ServersOptions) {
  const { store, isPlugin, ownOrigins, egress, onChange, onDrop, onRemove } = options
  const isReserved = (name: string) => RESERVED_NAMES.includes(name) || isPlugin(name)

  /** A shared server may take a name that someone already uses. For them, it stays their own. */
  async function list(userId?: string): Promise<RemoteServer[]> {
    const all = await store.list(userId)
    const own = new Set(all.filter((it) => it.userId).map((it) => it.name))
    return all.filter((it) => it.userId || !own.has(it.name))
  }

  async function manageable(actor: Actor, name: string): Promise<RemoteServer> {
    const server = (await list(actor.id)).find((it) => it.name === name.toLowerCase())
    if (!server) throw serverNotFound(name)
    if (!server.userId) requireAdmin(actor, "change or remove everyone's server")
    return server
  }

  async function changed(actor: Actor, base: RemoteServer, change: ServerChange) {
    const { headers, app, issuer } = change
    const server = { ...base, revision: randomId('rev') }
    if (headers) server.headers = parseHeaders(headers)
    if (app !== undefined) server.app = app ? parseApp(app, base.app) : undefined
    if (issuer !== undefined) server.issuer = parseIssuer(issuer)
    if (server.issuer && server.issuer !== base.issuer) requireAdmin(actor, 'pin an issuer')

    if (ownOrigins.has(new URL(server.url).origin)) {
      throw new CodedError('INVALID_SERVER', 'The URL points at workbench itself.')
    }
    if (!actor.admin) await requireAllowedAddress(server, egress)
    return server
  }

  async function replace(before: RemoteServer, after: RemoteServer): Promise<void> {
    if (!(await store.replace(before, after))) {
      throw new CodedError('SERVER_CHANGED', `${before.name} was changed a moment ago. Try again.`)
    }
    onChange()
    if (after.id !== before.id) await onDrop(before)
  }

  return {
    list,
    replace,
    isReserved,
    manageable,

    async add(actor: Actor, input: NewServer): Promise<RemoteServer> {
      if (input.shared) requireAdmin(actor, 'add a server for everyone')
      const name = parseName(input.name)
      const userId = input.shared ? undefined : actor.id
      const server = await changed(actor, blank(name, userId, parseUrl(input.url)), input)

      const visible = await store.list(actor.id)
      if (isReserved(name)) throw nameTaken(name, 'a plugin, or workbench itself')
      if (visible.some((it) => it.name === name)) throw nameTaken(name, 'another server')
      if (visible.filter((it) => it.userId === userId).length >= MAX_SERVERS) {
        const message = `The limit is ${MAX_SERVERS} servers for everyone, and as many for each person. Remove one first.`
        throw new CodedError('TOO_MANY_SERVERS', message)
      }
      if (!(await store.insert(server))) throw nameTaken(name, 'another server')
      onChange()
      return server
    },

    async update(actor: Actor, name: string, change: ServerChange): Promise<RemoteServer> {
      const before = await manageable(actor, name)
      const url = change.url === undefined ? before.url : parseUrl(change.url)
      const moved = url !== before.url
      const base = moved ? blank(before.name, before.userId, url) : before
      const after = await changed(actor, base, change)
      await replace(before, after)
      return after
    },

    /** The server as it would be with another key. Nothing is stored until `replace`. */
    async withKey(actor: Actor, name: string, key: NewKey) {
      const before = await manageable(actor, name)
      const url = key.url === undefined ? before.url : parseUrl(key.url)
      if (new URL(url).origin !== new URL(before.url).origin) {
        throw new CodedError(
          'INVALID_SERVER',
          'That URL has another origin. Edit the server to move it.',
        )
      }
      const id = url === before.url ? before.id : randomId('srv')
      const headers = withValues(before.headers, key.headers ?? {})
      return { before, after: await changed(actor, { ...before, id, url }, { headers }) }
    },

    async remove(actor: Actor, name: string): Promise<void> {
      const server = await manageable(actor, name)
      if (!(await store.delete(server.id))) throw serverNotFound(name)
      onChange()
      await onRemove(server)
      await onDrop(server)
    },
  }
}

function blank(name: string, userId: string | undefined, url: string): RemoteServer {
  return { id: randomId('srv'), name, userId, url, headers: {}, revision: '' }
}

const nameTaken = (name: string, owner: string) =>
  new CodedError('NAME_TAKEN', `The name "${name}" belongs to ${owner}. Choose another.`)
