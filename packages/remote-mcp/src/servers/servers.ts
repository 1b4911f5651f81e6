import { CodedError } from '@workbench/common'
import {
  type Actor,
  type DefinitionEditor,
  requireAdmin,
  type StoredDefinition,
} from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { z } from 'zod'
import { requireAllowedAddress } from './addresses.ts'
import { parseApp, parseHeaders, parseIssuer, parseUrl, withValues } from './fields.ts'
import { KIND, type RemoteServer, type ServerSpec, serverOf } from './store.ts'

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
  editor: DefinitionEditor
  /** The origins of workbench itself. */
  ownOrigins: ReadonlySet<string>
  /** Judges a non-admin's URL. */
  egress: Pick<Egress, 'checkPublic'>
}

export type Servers = ReturnType<typeof createServers>

export const serverNotFound = (name: string) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `There is no remote server named ${JSON.stringify(name.slice(0, 100))}. It may have been removed.`,
  )

/** The definitions of the kind `mcp`, as `/api/servers` and `workbench server` change them. */
export function createServers({ editor, ownOrigins, egress }: ServersOptions) {
  async function manageable(actor: Actor, name: string) {
    const definition = await editor.manageable(actor, name)
    if (definition.kind !== KIND) throw serverNotFound(name)
    return definition as StoredDefinition<ServerSpec>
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
    manageable: async (actor: Actor, name: string) => serverOf(await manageable(actor, name)),
    list: async (userId?: string) =>
      (await editor.list(userId)).filter(({ kind }) => kind === KIND).map(serverOf),

    /** The driver's `parse`. A new URL starts afresh, so that no secret follows it to another host. */
    parse(input: unknown, actor: Actor, before?: ServerSpec): Promise<ServerSpec> {
      const { data: settings, error } = ServerSettings.safeParse(input)
      if (error) throw new CodedError('INVALID_SERVER', z.prettifyError(error))
      const url = settings.url === undefined && before ? before.url : parseUrl(settings.url ?? '')
      return apply(actor, url === before?.url ? before : { url, headers: {} }, settings)
    },

    async add(
      actor: Actor,
      input: Settings & { name: string; shared: boolean },
    ): Promise<RemoteServer> {
      const { name, shared, url, headers, app, issuer } = input
      const settings = { url, headers, app, issuer }
      return serverOf(await editor.add(actor, { kind: KIND, name, shared, settings }))
    },

    async update(actor: Actor, name: string, settings: Settings): Promise<RemoteServer> {
      await manageable(actor, name)
      return serverOf(await editor.update(actor, name, settings))
    },

    /** The server as it would be with another key. Nothing is stored until `save`. */
    async withKey(actor: Actor, name: string, key: NewKey) {
      const before = await manageable(actor, name)
      const url = key.url === undefined ? before.spec.url : parseUrl(key.url)
      if (new URL(url).origin !== new URL(before.spec.url).origin) {
        throw new CodedError(
          'INVALID_SERVER',
          'That URL has another origin. Edit the server to move it.',
        )
      }
      const headers = withValues(before.spec.headers, key.headers ?? {})
      const spec = await apply(actor, { ...before.spec, url }, { headers })
      return {
        before: serverOf(before),
        after: serverOf({ ...before, spec }),
        save: async () => serverOf(await editor.replace(before, spec)),
      }
    },

    async remove(actor: Actor, name: string): Promise<void> {
      await manageable(actor, name)
      await editor.remove(actor, name)
    },
  }
}
