import { authConfigOf, type CheckedApi, readApi } from '@workbench/api-tools'
import { CodedError, spellings } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import type { AuthConfig, Effect, Integration } from '@workbench/plugin-sdk'
import { keysInUrl } from '@workbench/remote-mcp'
import type { Description } from './description.ts'
import { aboutOf, checkedApiOf } from './manifest.ts'
import { routeOf } from './prepare/outline.ts'
import { type ApiSpec, originsOf } from './spec.ts'
import { stateOf } from './switches.ts'

/** An API as plain data, with no secret in it. */
export interface ExportedApi {
  about: Pick<Integration, 'version' | 'displayName' | 'description' | 'categories'>
  auth: AuthConfig
  pinnedOrigins: string[]
  checks?: Omit<CheckedApi, 'baseUrl'>
  /** Two parts are what comes before and after a key, which each person then enters to connect. */
  baseUrl: string[]
  /** What its user must know about a key that was left out. */
  todo?: string
  description: Buffer
  /** By the names that `readApi` gives the operations. */
  switchedOff: string[]
  effects: [name: string, effect: Effect][]
}

const PLACEHOLDER = 'REMOVED'

const refuse = (name: string, why: string) =>
  new CodedError('NOT_EXPORTABLE', `${name} cannot be exported, since ${why}`)

/** Works on bytes, so the rest of a description stays as it came, whatever its encoding. */
function without(secrets: string[], content: Buffer): Buffer {
  const forms = spellings(secrets)
    .sort((a, b) => b.length - a.length)
    .flatMap((it) => (['utf8', 'utf16le'] as const).map((encoding) => ({ it, encoding })))
  let bytes = content.toString('latin1')
  for (const { it, encoding } of forms) {
    const inBytes = (text: string) => Buffer.from(text, encoding).toString('latin1')
    bytes = bytes.replaceAll(inBytes(it), inBytes(PLACEHOLDER))
  }
  return Buffer.from(bytes, 'latin1')
}

/** Where nobody signs in, a key in the base URL is what opens the API, so it becomes the sign-in. */
function splitAtKey({ signIn }: ApiSpec, cleaned: string) {
  const parts = cleaned.split(PLACEHOLDER)
  if (parts.length === 1) return { baseUrl: parts }
  if (signIn.kind === 'none' && parts.length === 2) {
    return { baseUrl: parts, todo: `To connect, enter the key that its address had: ${cleaned}` }
  }
  const todo = `Its base URL had a part that may be a key. In manifest.ts, put it in place of ${PLACEHOLDER}, or read it from the environment if it is a secret.`
  return { baseUrl: [cleaned], todo }
}

export async function exportApi(
  api: StoredDefinition<ApiSpec>,
  stored: Description,
  source: Buffer,
  credentials: string[],
): Promise<ExportedApi> {
  const { name, spec } = api
  if (spec.loan) {
    throw refuse(
      name,
      `it borrows its sign-in from ${spec.loan.name}, which a plugin cannot do. Add it again with a sign-in of its own, and export that.`,
    )
  }
  const addresses = [spec.baseUrl, spec.url, spec.document.url].flatMap(
    (it) => (it && URL.parse(it)) || [],
  )
  const secrets = [
    ...credentials,
    ...addresses.flatMap((url) => [...keysInUrl(url.href), url.password]),
  ].filter(Boolean)
  const clean = (text: string) => without(secrets, Buffer.from(text)).toString()
  const { origin } = new URL(spec.baseUrl)
  const { baseUrl, todo } = splitAtKey(spec, origin + clean(spec.baseUrl.slice(origin.length)))
  const description = without(secrets, source)
  const { operations } = await readApi({ content: description })
  if (operations.some(({ path }) => path.includes(PLACEHOLDER) && !source.includes(PLACEHOLDER))) {
    throw refuse(name, "its description has a key in its operations' paths.")
  }

  // The stored tools were named by an earlier reading, so one is known by its request as well.
  const switches = new Map(spec.switches)
  const byRoute = new Map(stored.names.map((_, at) => [stored.routeAt(at), at]))
  const states = operations.map((operation) => {
    const route = routeOf(operation)
    const named = stored.positionOf(operation.name)
    const at = named !== undefined && stored.routeAt(named) === route ? named : byRoute.get(route)
    const state =
      at === undefined ? undefined : stateOf(stored, at, switches.get(stored.names[at] ?? ''))
    return { operation, ...state }
  })

  const manifest = aboutOf(spec)
  const { format, probe } = checkedApiOf(spec)
  const hasKeyInAddress = baseUrl.length > 1
  // A connection's key must go in some header. The host gets it in the address anyway.
  const auth = authConfigOf(hasKeyInAddress ? { kind: 'header', name: 'X-Api-Key' } : spec.signIn)
  return {
    about: {
      version: clean(manifest.version) || '1',
      displayName: manifest.displayName && clean(manifest.displayName),
      description: manifest.description && clean(manifest.description),
      categories: manifest.categories,
    },
    auth,
    pinnedOrigins: originsOf(spec),
    checks: spec.signIn.kind === 'none' ? undefined : { format, probe },
    baseUrl,
    todo,
    description,
    switchedOff: states.filter((it) => !it.enabled).map((it) => it.operation.name),
    effects: states.flatMap(({ operation, effect }): ExportedApi['effects'] =>
      effect && effect !== operation.effect ? [[operation.name, effect]] : [],
    ),
  }
}
