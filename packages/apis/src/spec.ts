import type { Format, Probe, SignIn } from '@workbench/api-tools'
import type { StoredDefinition } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import type { ApiSettings } from './views.ts'

export const KIND = 'api'

/** An API's definition. Every replica reads it twice a second, so all that is large is in its document. */
export interface ApiSpec {
  document: StoredDescription
  /** The address that the person gave. It may hold a key, so it is never shown or recorded. */
  url?: string
  baseUrl: string
  /** For a website's learned tools: its other origins, which they may call too. */
  origins?: string[]
  signIn: SignIn
  /** What the person entered. An update of the description leaves that alone. */
  given: Pick<
    ApiSettings,
    'baseUrl' | 'auth' | 'oauth' | 'displayName' | 'description' | 'categories'
  >
  /** With one, `signIn` is `none`. */
  loan?: Loan
  switches: Switches
}

/** The integration that lends an API its sign-in. */
export interface Loan {
  id: string
  name: string
  /** Only the path of the API's base URL counts, and goes under the base URL of each connection. */
  followsConnection?: boolean
}

/** What is known of a description without opening it. */
export interface StoredDescription {
  id: string
  /** Where it was fetched. A relative server is resolved against that. */
  url?: string
  /** Whether only a signed-in person could fetch it. */
  needsKey?: boolean
  format: Format
  title: string
  description?: string
  version?: string
  operations: number
  /** What it takes in the database. */
  bytes: number
  probe?: Probe
}

/** What the manager has changed, by the operation's name. */
export type Switches = [name: string, change: Switch][]

export interface Switch {
  /** A digest of the method and path that the operation had then. */
  route: string
  enabled?: boolean
  effect?: Effect
}

export const isApi = (definition: StoredDefinition): definition is StoredDefinition<ApiSpec> =>
  definition.kind === KIND

/** The origin that took a key for the description, if the API is elsewhere and must not get that key. */
export function foreignKeyOriginOf({ url, needsKey }: StoredDescription, baseUrl?: string) {
  const origin = needsKey ? URL.parse(url ?? '')?.origin : undefined
  return origin === URL.parse(baseUrl ?? '')?.origin ? undefined : origin
}

/** Everywhere that a credential goes. The API's own origin is first. */
export function originsOf({ baseUrl, signIn }: { baseUrl?: string; signIn?: SignIn }): string[] {
  const { authorizationUrl, tokenUrl } = { ...signIn } as NonNullable<ApiSettings['oauth']>
  const urls = [baseUrl, authorizationUrl, tokenUrl]
  return [...new Set(urls.flatMap((url) => (url ? new URL(url).origin : [])))]
}
