import { CodedError, createMask, type Fetch } from '@workbench/common'
import { probe } from '@workbench/mcp-signins'
import { withTimeLimit } from '../servers/addresses.ts'
import type { Server } from '../servers/server.ts'
import { keysInUrl, possibleIdsInUrl } from '../url-keys.ts'

/**
 * OAuth puts the server's URL in the address of the consent page, which the person then reads. This
 * refuses an address that would show the server's key, for a person who may not read that.
 */
export async function requireNoKeyIn(consentUrl: string, { name, spec }: Server, fetch: Fetch) {
  const keys = keysInUrl(spec.url)
  const shows = (some: string[]) => createMask(some).text(consentUrl) !== consentUrl
  if (!shows(keys)) return

  // A path that gives no tools without a sign-in is taken for an id, however random it looks.
  const ids = possibleIdsInUrl(spec.url)
  if (!shows(keys.filter((key) => !ids.includes(key)))) {
    const answer = await probe(spec.url, { fetch: withTimeLimit(fetch), headers: spec.headers })
    if (answer.asksForSignIn) return
  }
  throw new CodedError(
    'NOT_ALLOWED',
    `Signing in to ${name} would show you the key in its URL, which only admins may read. Ask an admin to share it at an address with no key, or add the server for yourself under another name.`,
  )
}
