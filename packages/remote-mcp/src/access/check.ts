import { CodedError, type Fetch, isCodedError } from '@workbench/common'
import { parseChallenge, probe } from '@workbench/mcp-signins'
import { hasKey, withoutKeys } from '../servers/keys.ts'
import type { Access, AccessContext } from './context.ts'
import { credentialsOf } from './credentials.ts'
import type { Findings } from './findings.ts'
import { withinTime } from './within-time.ts'

/** Asks the server how it is, with what a call would send, and stores what that shows. */
export async function check(context: AccessContext, access: Access): Promise<void> {
  await context.note(access, await examine(context, access))
}

/** As `check`, but it stores nothing. */
export async function examine(context: AccessContext, access: Access): Promise<Findings> {
  try {
    return { unreachable: undefined, ...(await askServer(context, access)) }
  } catch (error) {
    if (!isCodedError(error)) throw error
    const { code, message } = withoutKeys(error, access.server)
    // The sign-in's own record tells of these.
    if (code === 'EXPIRED' || code === 'NOT_SIGNED_IN') return { unreachable: undefined }
    return { unreachable: { code, message } }
  }
}

async function askServer(context: AccessContext, access: Access): Promise<Findings> {
  const { server, findings } = access
  const credentials = credentialsOf(context, access)
  const send = withinTime(credentials.fetch)

  async function ask(token?: string) {
    const statuses: number[] = []
    const fetch: Fetch = async (url, init) => {
      const response = await send(url, init)
      statuses.push(response.status)
      return response
    }
    const headers = { ...server.headers, ...(token && { authorization: `Bearer ${token}` }) }
    const answer = await probe(server.url, { fetch, headers }).catch((error) => {
      // Many servers refuse a key with a bare 403.
      if (token || !hasKey(server) || statuses.at(-1) !== 403) throw error
      return { asksForSignIn: true, challenge: undefined }
    })
    if (statuses.some((status) => status >= 300 && status < 400)) {
      const message = `${server.name} answers with a redirect, which calls do not follow. Change its URL to the final address.`
      throw new CodedError('REDIRECT_REFUSED', message)
    }
    return { ...answer, refusesToken: statuses.includes(401) }
  }

  const token = await credentials.token()
  const { asksForSignIn, challenge = '', refusesToken } = await ask(token)
  if (token !== undefined) {
    if (refusesToken) {
      const renewed = await credentials.renew(token)
      if ((await ask(renewed)).refusesToken) await credentials.rejected(renewed)
    }
    return {}
  }
  if (asksForSignIn) {
    const offersSignIn = parseChallenge(challenge).resourceMetadata !== undefined
    return { access: 'sign_in', refusesProbe: true, offersSignIn }
  }
  return {
    access: 'open',
    openAt: (findings.access === 'open' && findings.openAt) || context.now(),
    refusesProbe: undefined,
    // It refused probes and calls alike, so that refusal is over. Other servers refuse only calls.
    ...(findings.refusesProbe && { challenge: undefined, signInProblem: undefined }),
  }
}
