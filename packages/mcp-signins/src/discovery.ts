import { CodedError, type Fetch, isRecord } from '@workbench/common'
import { z } from 'zod'
import { badMetadata, failing } from './errors.ts'
import { isOutage, requestJson } from './http.ts'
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

/** `guessed` when it publishes no metadata, and these are the default endpoints. */
export type AuthorizationServer = z.infer<typeof serverMetadata> & { guessed?: true }

export interface Discovery {
  resource: string
  /** All that the MCP server knows. */
  scopes: string[]
  server: AuthorizationServer
}

export interface DiscoveryOptions {
  /** The URL that the server's challenge named. */
  resourceMetadata?: string
  /** Pinned. */
  issuer?: string
}

export async function discover(
  fetch: Fetch,
  url: URL,
  options: DiscoveryOptions,
): Promise<Discovery> {
  const places = resourceMetadataUrls(url, options.resourceMetadata)
  const described = await findDocument(fetch, places, resourceMetadata, 'resource')
  if (described) checkResource(described.resource, url)

  // Protocol 2025-03-26 has no resource metadata: the MCP server's origin signs people in.
  const [listed] = described?.authorization_servers ?? []
  const named = listed ?? url.origin
  const issuerUrl = namedUrl(named, 'authorization server')
  const found = await findDocument(fetch, serverMetadataUrls(issuerUrl), serverMetadata, 'issuer')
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

function resourceMetadataUrls(url: URL, named?: string): string[] {
  const root = `${url.origin}/.well-known/oauth-protected-resource`
  const wellKnown = [root + pathOf(url), root]
  return named ? [namedUrl(named, 'resource metadata').href, ...wellKnown] : wellKnown
}

function serverMetadataUrls(issuer: URL): string[] {
  const path = pathOf(issuer)
  return [
    `${issuer.origin}/.well-known/oauth-authorization-server${path}`,
    `${issuer.origin}/.well-known/openid-configuration${path}`,
    `${issuer.origin}${path}/.well-known/openid-configuration`,
  ]
}

/** The first reply that has the field `mark`. Many sites answer any path with a page or an error. */
async function findDocument<T>(fetch: Fetch, places: string[], schema: z.ZodType<T>, mark: string) {
  let outage: Error | undefined
  for (const place of new Set(places)) {
    const url = new URL(place)
    const { ok, status, json } = await requestJson(fetch, url)
    if (isOutage(status)) outage ??= failing(url, status)
    if (!ok || !isRecord(json) || !(mark in json)) continue
    const { data, error } = schema.safeParse(json)
    if (!error) return data
    throw badMetadata(
      `${url.origin}${url.pathname} has no valid ${error.issues[0]?.path.join('.')}.`,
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

/** Otherwise one server could have itself sent a token that is good at another. */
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
