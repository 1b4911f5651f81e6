import type { ToolContext } from './tool.ts'

export interface Integration {
  /** Equals the name of the plugin's directory. */
  name: string
  version: string
  auth: AuthConfig
  displayName?: string
  description?: string
  /** An image file inside the plugin's directory. */
  logo?: string
  categories?: string[]
  proxy?: ProxyConfig
  git?: GitConfig
  /** The only origins that get its credential or session. None covers a subdomain or another port. */
  pinnedOrigins?: string[]
  /**
   * Set by the registry where `auth` lists no hosts: the origins in the plugin's code. `{key}` in
   * one stands for that field of the connection, and `:*` for any port.
   */
  writtenOrigins?: string[]
}

/** Lets an agent call the provider's API through `/c/<name>/…`. */
export interface ProxyConfig {
  /** May name connection config, as in `{instance}/api/v4`. A function runs for every request. */
  baseUrl: string | ((ctx: ToolContext) => string | Promise<string>)
  /**
   * Paths under the base that would hand out a credential. `*` matches within one segment, and
   * `**` any number of segments, none included.
   */
  deny?: string[]
  /** Paths that may be read but not written, since a write would create lasting access, such as a key. */
  denyWrites?: string[]
  /** Paths where the method does not tell the effect, so that every request counts as a write. */
  writes?: string[]
  /** The GraphQL endpoint. Every request to it is a write, and none may hold a name in `deny`. */
  graphql?: { path: string; deny?: string[] }
  /** By path, the fields of JSON replies that hold a credential. Their text is masked. */
  secretFields?: Record<string, string[]>
}

/** Where the repositories that `cloneUrl` names are. The connection's token is Git's password. */
export interface GitConfig {
  /** May name connection config, as in `{instance}`. Its host need not be in `allowedHosts`. */
  baseUrl: string
  username: string
  /** The user name that goes with a personal token, where it differs. */
  tokenUsername?: string
}

export type AuthConfig = OAuthConfig | ApiKeyConfig | CookieConfig | { type: 'none' }

/** How to tell whether the service accepts a key, or a token that cannot be refreshed. */
export interface CredentialChecks {
  /**
   * Makes one harmless request with `ctx.http`. It runs before a key is stored, and after a refusal,
   * to tell a bad key from a request that the key may not make.
   */
  probe?(ctx: ToolContext): Promise<unknown>
  /** The `probe` was picked from an API's description, so only a clear yes or no from it counts. */
  isProbeGuessed?: boolean
  /** Whether a reply refuses the credential itself. By default, a 401 does. */
  isRefusal?(reply: ReplyStart): boolean | Promise<boolean>
}

export interface ReplyStart {
  status: number
  headers: Headers
  /** The first 2 KiB of a JSON body. Empty for any other type. */
  text(): Promise<string>
}

/**
 * A connection's `getConfig()` has `authMethod`, which is `oauth` or `token` (a personal token),
 * and `instance` where the manifest asks for one.
 */
export interface OAuthConfig extends CredentialChecks {
  type: 'oauth2'
  authorizationUrl: string
  tokenUrl: string
  scopes: string[]
  /**
   * Asks the user for the origin of a self-hosted product. The manifest's URLs and allowed host
   * that are on `default` move there.
   */
  instance?: { label: string; placeholder?: string; default: string }
  allowedHosts?: string[]
  /** Plugins that can share one OAuth app: `google` falls back on GOOGLE_CLIENT_ID. */
  family?: string
  /**
   * A new consent replaces the scopes of the person's earlier one at the same app. So a sign-in
   * also asks for the scopes of their other connections through that app.
   */
  replacesScopes?: boolean
  /** Where the client's id and secret go: the form `body` by default, or a `basic` header. */
  clientAuth?: 'body' | 'basic'
  /** On by default. */
  pkce?: boolean
  /** `scope` by default. */
  scopeParam?: string
  /** A space by default. */
  scopeSeparator?: string
  /** Added to the authorization URL. */
  authorizationParams?: Record<string, string>
  /** Where the code exchange nests the token, such as `authed_user`. A refresh need not nest it. */
  tokenPath?: string
  /** Where the code exchange names who signed in, such as `authed_user.id`. An ID token needs none. */
  subjectPath?: string
  /**
   * Refusals that mean a refresh token is dead, besides `invalid_grant`. A reply's `error` counts
   * whatever its status, 200 included.
   */
  deadToken?: { errors?: string[]; statuses?: number[] }
  /** Sends the sign-in's `redirect_uri` with each refresh. */
  redirectUriOnRefresh?: boolean
  revocation?: Revocation
  /** Lets a user paste a token, with no OAuth app. */
  personalToken?: PersonalToken
}

/** With only a `url`, this is RFC 7009: a form with the refresh token, or else the access token. */
export interface Revocation {
  /** May name `{client_id}`. */
  url: string
  /** POST by default. */
  method?: 'POST' | 'DELETE'
  /** `json` sends `{access_token}`, and `bearer` the access token as the request's only credential. */
  send?: 'form' | 'json' | 'bearer'
  /** As for the token endpoint by default. */
  clientAuth?: 'body' | 'basic' | 'none'
  /** The provider ends a person's grants to every app of the `family` at once. */
  lastOfFamily?: boolean
  /** The provider ends that one token, and leaves the person's other tokens for the app alone. */
  tokenOnly?: boolean
}

export interface PersonalToken {
  /** Exactly one is `secret`; the rest join `getConfig()`. */
  fields: ApiKeyField[]
  /** The provider's page for making a token. */
  helpUrl?: string
  /** Sends the token verbatim in this header, and not as `Authorization: Bearer`. */
  headerName?: string
  /** Sends HTTP Basic, with this field's value as the user name and the token as the password. */
  basicUserField?: string
  /** More hosts, for this method only. A first label may name a field: `{site}.example.com`. */
  allowedHosts?: string[]
}

/** It has exactly one of `headerName`, `queryName`, `basicUserField` and `clientCredentials`. */
export interface ApiKeyConfig extends CredentialChecks {
  type: 'apikey'
  /** Sends the key in this header. */
  headerName?: string
  /** The word before the key in that header, such as `Bearer`. One that ends in `=` takes no space. */
  prefix?: string
  /** Sends the key as this query parameter. */
  queryName?: string
  /**
   * Sends HTTP Basic, with this field's value as the user name and the key as the password. If the
   * field is optional and empty, the key is the user name.
   */
  basicUserField?: string
  /** Exchanges the key, which is an OAuth client's secret, for bearer tokens. */
  clientCredentials?: ClientCredentials
  /** Exactly one is `secret`; the rest are what `getConfig()` returns. */
  fields: ApiKeyField[]
  allowedHosts?: string[]
}

/** OAuth's client credentials grant (RFC 6749, section 4.4). */
export interface ClientCredentials {
  tokenUrl: string
  /** The field that holds the client's id. */
  clientIdField: string
  scopes?: string[]
  /** Where the id and secret go: the form `body`, or a `basic` header. By default both are tried. */
  clientAuth?: 'body' | 'basic'
}

export interface ApiKeyField {
  key: string
  label: string
  description?: string
  placeholder?: string
  secret?: boolean
  options?: string[]
  optional?: boolean
}

export interface CookieConfig {
  type: 'cookie'
  loginUrl: string
  targetDomain: string
  cookieDomains?: string[]
  /** Other private hosts (`host` or `host:port`) that the login page needs. */
  loginHosts?: string[]
  session?: {
    probe?: {
      path: string
      alive: number[]
      /** A regular expression whose first group finds who is logged in, in the probe's reply. */
      identity?: string
    }
    dead: {
      status?: number[]
      redirectTo?: string
      /**
       * For a site that answers an ended session with a page like any other: text that only a
       * logged-out visitor's page holds, as it is written in the HTML. The probe is held to it too.
       */
      content?: string
    }
  }
  /** The CSRF tokens that `ctx.http` adds to each write. A cookie's header goes on reads too. */
  csrf?: CsrfRule[]
  /** For a site whose pages keep the session in web storage, and send it in a header. */
  storageToken?: StorageToken
  reconnect?: Recipe
}

/** Where a site gives its CSRF token, and where it wants it back: a header, a form field or both. */
export interface CsrfRule {
  /** `page` is the path of a page that has that `<meta>` tag or form field, or sets that cookie. */
  from:
    | { cookie: string; page?: string }
    | { meta: string; page: string }
    | { field: string; page: string }
  header?: string
  field?: string
}

/** It is read from the site's own origin, and sent to no other. */
export interface StorageToken {
  /** `local` by default. */
  storage?: 'local' | 'session'
  key: string
  /** Where the stored value is JSON: the keys that lead to the token. */
  path?: string[]
  /** `Authorization` by default. */
  header?: string
  /** The word before the token. It is `Bearer` by default in `Authorization`, and none elsewhere. */
  prefix?: string
}

export interface Recipe {
  credentials?: { key: string; label: string; secret?: boolean }[]
  allowHosts?: string[]
  steps: ReconnectStep[]
  /** For the whole run: 30,000 by default, 120,000 at most. */
  timeoutMs?: number
}

export type ReconnectStep = (
  | { goto: string }
  | { click: string }
  | { waitFor: string }
  | { fill: string; value: string }
  | { press: string }
  | { waitUrl: string }
) & {
  /** Names what the step acts on, for a person who reads the recipe: "the field Password". */
  label?: string
  /**
   * A `fill`, `click` or `waitFor` waits for a page at this origin, and under its path if it has
   * one. So a password for a sign-in provider is never typed into the site's own form.
   */
  on?: string
  optional?: boolean
  timeoutMs?: number
  /** Accepts a `confirm` or `prompt` dialog that opens during this step. Others are dismissed. */
  dialog?: 'accept'
}

export function defineIntegration(integration: Integration): Integration {
  return integration
}
