import { CodedError, createMask } from '@workbench/common'
import { probe } from '@workbench/mcp-signins'
import { keysInUrl, possibleIdsInUrl } from '../url-keys.ts'
import type { Access } from './context.ts'
import { withinTime } from './within-time.ts'

/**
 * OAuth puts the server's URL in the address of the consent page, which the person then reads. So
 * this refuses an address that would show a shared server's key to someone who does not manage it.
 */
export async function checkConsentUrl(consentUrl: string, access: Access): Promise<void> {
  const { server, canManage, reach } = access
  const keys = keysInUrl(server.url)
  const shows = (some: string[]) => createMask(some).text(consentUrl) !== consentUrl
  if (canManage || !shows(keys)) return

  // A path that gives no tools without a sign-in is taken for an id, however random it looks.
  const ids = possibleIdsInUrl(server.url)
  if (!shows(keys.filter((key) => !ids.includes(key)))) {
    const fetch = withinTime(reach.confidential)
    if ((await probe(server.url, { fetch, headers: server.headers })).asksForSignIn) return
  }
  throw new CodedError(
    'NOT_ALLOWED',
    `Signing in to ${server.name} would show you the key in its URL, which only admins may read. Ask an admin to share it at an address with no key, or add the server for yourself under another name.`,
  )
}
