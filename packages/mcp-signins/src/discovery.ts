import { CodedError, type Fetch, isRecord } from '@workbench/common'
import { discoveryRequest, resourceDiscoveryRequest } from 'oauth4webapi'
import { z } from 'zod'
import { badMetadata, failing } from './errors.ts'
import { isOutage, oauthOptions, readJson, send } from './http.ts'
import { namedUrl, pathOf, secureUrl } from './urls.ts'

/** https://www.rfc-editor.org/rfc/rfc9728#section-2 */
const resourceMetadata = z.object({
  resource: z.string(),
  authorization_servers: z.array(z.string()).nullish(),
  scopes_supported: z.array(z.string()).nullish(),
})

/** https://www.rfc-editor.org/rfc/rfc8414#section-2 */
const serverMetadata = z.object({
  issuer: z.string(),
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
  registration_endpoint: z.string().nullish(),
  revocation_endpoint: z.string().optional().catch(undefined),
  scopes_supported: z.array(z.string()).nullish(),
  code_challenge_methods_supported: z.array(z.string()).nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
  client_id_metadata_document_supported: z.boolean().nullish(),
  authorization_response_iss_parameter_supported: z.boolean().nullish(),
})

/** `guessed` is set when the server publishes no metadata, so the default endpoints are used. */
export type AuthorizationServer = z.infer<typeof serverMetadata> & { guessed?: true }

export interface Discovery {
  resource: string
  /** Every scope that the MCP server lists. */
  scopes: string[]
  server: AuthorizationServer
}

export interface DiscoveryOptions {
  /** The URL that the server's challenge named. */
  resourceMetadata?: string
  /** The issuer that an admin pinned, if the server's differs from the URL that names it. */
  issuer?: string
}

export async function discover(
  fetch: Fetch,
  url: URL,
  options: DiscoveryOptions,
): Promise<Discovery> {
  const requests = resourceMetadataRequests(fetch, url, options.resourceMetadata)
  const described = await findMetadata(url, requests, resourceMetadata, 'resource')
  if (described) checkResource(described.resource, url)

  // Protocol 2025-03-26 has no resource metadata: the MCP server's origin signs people in.
  const [listed] = described?.authorization_servers ?? []
  const named = listed ?? url.origin
  const issuerUrl = namedUrl(named, 'authorization server')
  const found = await findMetadata(
    issuerUrl,
    serverMetadataRequests(fetch, issuerUrl),
    serverMetadata,
    'issuer',
  )
  if (listed && !found) throw badMetadata(`${issuerUrl.href} publishes no OAuth metadata.`)

  const server = found ?? defaultEndpoints(url.origin)
  checkIssuer(server.issuer, named, options.issuer)
  checkEndpoints(server)
  return {
    resource: described?.resource ?? url.origin + url.pathname.replace(/^\/$/, ''),
    scopes: described?.scopes_supported ?? [],
    server,
  }
}

const get = (fetch: Fetch, url: URL) =>
  send(fetch, url, { headers: { accept: 'application/json' } })
const withoutQuery = (url: URL) => new URL(url.origin + pathOf(url))

/** The places to look, in the order that MCP gives. Each request is sent only when it is needed. */
function* resourceMetadataRequests(fetch: Fetch, url: URL, named?: string) {
  if (named) yield get(fetch, namedUrl(named, 'resource metadata'))
  if (pathOf(url)) yield resourceDiscoveryRequest(withoutQuery(url), oauthOptions(fetch))
  yield resourceDiscoveryRequest(new URL(url.origin), oauthOptions(fetch))
}

function* serverMetadataRequests(fetch: Fetch, issuer: URL) {
  const path = pathOf(issuer)
  yield discoveryRequest(withoutQuery(issuer), { ...oauthOptions(fetch), algorithm: 'oauth2' })
  // MCP adds this place, which oauth4webapi does not know.
  if (path) yield get(fetch, new URL(`/.well-known/openid-configuration${path}`, issuer))
  yield discoveryRequest(withoutQuery(issuer), { ...oauthOptions(fetch), algorithm: 'oidc' })
}

/**
 * The first reply that has the field `key`, since many sites answer any path with a page or an
 * error. oauth4webapi's own readers check no other field, and refuse a `resource` that is only a
 * prefix of the server's URL.
 */
async function findMetadata<T>(
  about: URL,
  requests: Iterable<Promise<Response>>,
  schema: z.ZodType<T>,
  key: string,
): Promise<T | undefined> {
  let outage: Error | undefined
  for await (const response of requests) {
    const url = URL.parse(response.url) ?? about
    const json = await readJson(response, url)
    if (isOutage(response.status)) outage ??= failing(url, response.status)
    if (!response.ok || !isRecord(json) || !(key in json)) continue
    const { data, error } = schema.safeParse(json)
    if (!error) return data
    throw badMetadata(
      `The metadata at ${url.origin} has no valid ${error.issues[0]?.path.join('.')}.`,
    )
  }
  // The document may exist, so a fallback could sign the person in at the wrong place.
  if (outage) throw outage
  return undefined
}

const defaultEndpoints = (origin: string): AuthorizationServer => ({
  guessed: true,
  issuer: origin,
  authorization_endpoint: `${origin}/authorize`,
  token_endpoint: `${origin}/token`,
  registration_endpoint: `${origin}/register`,
})

/** A server that could claim another's URL as its resource would be sent the other's token. */
function checkResource(resource: string, url: URL) {
  const claimed = URL.parse(resource)
  if (claimed?.origin === url.origin && `${pathOf(url)}/`.startsWith(`${pathOf(claimed)}/`)) return
  throw badMetadata(`The metadata of ${url.origin}${url.pathname} is for another URL, ${resource}.`)
}

function checkIssuer(found: string, named: string, pinned?: string) {
  const expected = pinned || named
  // Parsed, since servers disagree with themselves about the slash after a bare origin.
  if (found === expected || namedUrl(found, 'issuer').href === URL.parse(expected)?.href) return
  const expectation = pinned ? `the pinned issuer is ${pinned}` : `it was named as ${named}`
  throw new CodedError(
    'ISSUER_MISMATCH',
    `The authorization server calls itself ${found}, but ${expectation}. If the vendor confirms ${found}, an admin can pin that as the server's issuer.`,
    { details: { expected, found } },
  )
}

function checkEndpoints(server: AuthorizationServer) {
  namedUrl(server.authorization_endpoint, 'authorization endpoint')
  secureUrl(server.token_endpoint, 'token endpoint')
  // Some that support PKCE do not list it, so only a list without it is refused.
  if (server.code_challenge_methods_supported?.includes('S256') === false) {
    throw badMetadata(`${server.issuer} does not support PKCE with S256.`)
  }
}
