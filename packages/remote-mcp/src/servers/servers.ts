import { CodedError } from '@workbench/common'
import {
  type Actor,
  type DefinitionEditor,
  type Definitions,
  requireAdmin,
  type StoredDefinition,
} from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { z } from 'zod'
import { requireAllowedAddress } from './addresses.ts'
import { parseApp, parseHeaders, parseIssuer, parseUrl, withValues } from './fields.ts'
import { isServer, KIND, type Server, type ServerSpec, type StoredServer } from './server.ts'

/** What the form for a server holds. What is left out stays as it is, unless the URL changes. */
export const ServerSettings = z.strictObject({
  url: z.string().optional(),
  /** Lines such as `Authorization: Bearer abc`. They replace all the stored ones. */
  headers: z.array(z.string()).optional(),
  app: z.strictObject({ clientId: z.string(), clientSecret: z.string().optional() }).nullish(),
  /** Blank removes it. */
  issuer: z.string().optional(),
})
type Settings = z.infer<typeof ServerSettings>

export interface NewKey {
  /** Values by name. Each replaces one header, and the others stay. */
  headers?: Record<string, string>
  /** The same origin, with another key in its path or query. */
  url?: string
}

export interface ServersOptions {
  definitions: Pick<Definitions, 'complete'>
  editor: DefinitionEditor
  /** The origins of workbench itself. */
  ownOrigins: ReadonlySet<string>
  /** Judges a non-admin's URL. */
  egress: Pick<Egress, 'checkPublic'>
}

/** The definitions of the kind `mcp`, as `/api/servers` and `workbench server` change them. */
export interface Servers {
  /** Read past the cache, since a person's last click may have gone to another replica. */
  list(userId?: string): Promise<Server[]>
  isReserved(name: string): boolean
  /** Rejects unless the actor may change it. */
  manageable(actor: Actor, name: string): Promise<Server>
  /** The driver's `parse`. A new URL starts afresh, so that no secret follows it to another host. */
  parse(input: unknown, actor: Actor, before?: ServerSpec): Promise<ServerSpec>
  add(actor: Actor, input: Settings & { name: string; shared: boolean }): Promise<StoredServer>
  update(actor: Actor, name: string, settings: Settings): Promise<StoredServer>
  /** The server's settings as they would be with another key. It stores nothing. */
  withKey(actor: Actor, server: Server, key: NewKey): Promise<ServerSpec>
  remove(actor: Actor, name: string): Promise<void>
}

export const serverNotFound = (name: string) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `There is no remote server named ${JSON.stringify(name.slice(0, 100))}. Add it in the portal.`,
  )

export function createServers({
  definitions,
  editor,
  ownOrigins,
  egress,
}: ServersOptions): Servers {
  async function asServer(row: StoredDefinition): Promise<Server | undefined> {
    const definition = await definitions.complete(row)
    return definition && isServer(definition) ? definition : undefined
  }

  async function manageable(actor: Actor, name: string) {
    const server = await asServer(await editor.manageable(actor, name))
    if (server) return server
    throw serverNotFound(name)
  }

  async function apply(actor: Actor, base: ServerSpec, { headers, app, issuer }: Settings) {
    const spec = { ...base }
    if (headers) spec.headers = parseHeaders(headers)
    if (app !== undefined) spec.app = app ? parseApp(app, base.app) : undefined
    if (issuer !== undefined) spec.issuer = parseIssuer(issuer)
    if (spec.issuer && spec.issuer !== base.issuer) requireAdmin(actor, 'pin an issuer')

    if (ownOrigins.has(new URL(spec.url).origin)) {
      throw new CodedError('INVALID_SERVER', 'The URL points at workbench itself.')
    }
    if (!actor.admin) await requireAllowedAddress(spec, egress)
    return spec
  }

  return {
    isReserved: editor.isReserved,
    manageable,

    list: async (userId) =>
      (await Promise.all((await editor.list(userId)).map(asServer))).flatMap((it) => it ?? []),

    parse(input, actor, before) {
      const { data: settings, error } = ServerSettings.safeParse(input)
      if (error) throw new CodedError('INVALID_SERVER', z.prettifyError(error))
      const isKept = before && (settings.url ?? before.url) === before.url
      const url = isKept ? before.url : parseUrl(settings.url ?? '')
      return apply(actor, url === before?.url ? before : { url, headers: {} }, settings)
    },

    async add(actor, { name, shared, url, headers, app, issuer }) {
      const settings = { url, headers, app, issuer }
      return (await editor.add(actor, { kind: KIND, name, shared, settings })) as StoredServer
    },

    async update(actor, name, settings) {
      await manageable(actor, name)
      return (await editor.update(actor, name, settings)) as StoredServer
    },

    async withKey(actor, { spec }, key) {
      const url = key.url === undefined ? spec.url : parseUrl(key.url)
      if (new URL(url).origin !== new URL(spec.url).origin) {
        const message = 'That URL has another origin. Edit the server to move it.'
        throw new CodedError('INVALID_SERVER', message)
      }
      const headers = withValues(spec.headers, key.headers ?? {})
      return apply(actor, { ...spec, url }, { headers })
    },

    async remove(actor, name) {
      await manageable(actor, name)
      await editor.remove(actor, name)
    },
  }
}
