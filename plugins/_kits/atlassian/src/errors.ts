import type { ApiOptions, Reply, ReplyStart } from '@workbench/plugin-sdk'

const BAD_TOKEN =
  'The sign-in was refused. For an API token, check the email, the expiry date and the token type, then connect again.'
const LACKS_SCOPE = /scope does not match/i
const MISSING_SCOPE = 'The app or API token lacks a scope for this. Add it, then connect again.'

/** With a bad API token, a site carries on as an anonymous visitor: 200, and nothing found. */
function loginFailed({ headers }: Pick<ReplyStart, 'headers'>): boolean {
  return /FAILED|DENIED/.test(headers.get('x-seraph-loginreason') ?? '')
}

/** A good token that lacks a scope gets a 401 too, and Confluence answers a bad one with 403. */
export async function isRefusal(reply: ReplyStart): Promise<boolean> {
  if (loginFailed(reply)) return true
  if (reply.status === 401) return !LACKS_SCOPE.test(await reply.text())
  return reply.status === 403 && /not permitted to use Confluence/i.test(await reply.text())
}

function hintFor(reply: Reply<unknown>, found: string): string | undefined {
  if (LACKS_SCOPE.test(found)) return MISSING_SCOPE
  if (reply.status === 401 || loginFailed(reply)) return BAD_TOKEN
  return reply.headers.get('ratelimit-reason') ?? undefined
}

export function failureRules(name: string): Omit<ApiOptions<object>, 'baseUrl'> {
  return {
    name,
    isFailure: loginFailed,
    errorMessage(reply, found) {
      // The body of a 200 is the anonymous answer, not a reason.
      if (reply.status < 300) return BAD_TOKEN
      const hint = hintFor(reply, found)
      return hint ? `${found} (${hint})` : found
    },
  }
}
