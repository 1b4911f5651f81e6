import { z } from 'zod'
import { oauthError } from '../oauth/protocol.ts'
import { isSafeRedirectUri, REDIRECT_URI_RULE } from './redirect-uri.ts'

export const AUTH_METHODS = [
  'none',
  'client_secret_basic',
  'client_secret_post',
  'private_key_jwt',
] as const
type AuthMethod = (typeof AUTH_METHODS)[number]

export const MAX_URL_LENGTH = 2000
const MAX_NAME_LENGTH = 100

export const JwksSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string() })).max(20) })

export interface Client {
  id: string
  name: string
  redirectUris: string[]
  authMethod: AuthMethod
  secretHash?: string
  jwks?: z.infer<typeof JwksSchema>
  jwksUri?: string
}

// Some clients send null for a field that they do not set.
const MetadataSchema = z.object({
  client_name: z.string().nullish(),
  redirect_uris: z
    .array(z.string().max(MAX_URL_LENGTH).refine(isSafeRedirectUri, REDIRECT_URI_RULE))
    .min(1)
    .max(20),
  token_endpoint_auth_method: z.enum(AUTH_METHODS).nullish(),
  jwks: JwksSchema.nullish(),
  jwks_uri: z
    .url({ protocol: /^https$/ })
    .max(MAX_URL_LENGTH)
    .nullish(),
})

export const usesSecret = ({ authMethod }: Client) => authMethod.startsWith('client_secret_')

/** Reads RFC 7591 metadata, from a registration or a metadata document. */
export function parseClient(id: string, metadata: unknown, defaultMethod: AuthMethod): Client {
  const { data, error } = MetadataSchema.safeParse(metadata)
  if (error) {
    const issues = error.issues.slice(0, 5)
    const aboutRedirects = issues.some(({ path }) => path[0] === 'redirect_uris')
    throw oauthError(
      aboutRedirects ? 'invalid_redirect_uri' : 'invalid_client_metadata',
      issues.map(({ path, message }) => `${path.join('.') || 'metadata'}: ${message}`).join('; '),
    )
  }
  const authMethod = data.token_endpoint_auth_method ?? defaultMethod
  if (authMethod === 'private_key_jwt' && !data.jwks && !data.jwks_uri) {
    throw oauthError('invalid_client_metadata', 'private_key_jwt needs jwks or jwks_uri.')
  }
  return {
    id,
    name: displayName(data.client_name ?? ''),
    redirectUris: data.redirect_uris,
    authMethod,
    jwks: data.jwks ?? undefined,
    jwksUri: data.jwks_uri ?? undefined,
  }
}

/** One short line, with nothing that could hide or reorder the consent page's text. */
function displayName(text: string): string {
  const line = text.replace(/\p{Cf}/gu, '').replace(/[\p{Cc}\s]+/gu, ' ')
  return [...line.trim()].slice(0, MAX_NAME_LENGTH).join('') || 'Unnamed agent'
}
