import { CodedError, type Fetch, isCodedError } from '@workbench/common'
import { probe } from '@workbench/mcp-signins'
import type { Access, AccessContext } from './context.ts'
import type { Findings } from './findings.ts'
import { upstreamOf } from './upstream.ts'
import { withinTime } from './within-time.ts'

/** Asks the server how it is, with what a call would send, and stores what that shows. */
export async function check(context: AccessContext, access: Access): Promise<void> {
  const found = await examine(context, access).catch((error): Findings => {
    if (!isCodedError(error)) throw error
    const { code, message } = error
    // The sign-in's own record tells of these.
    if (code === 'EXPIRED' || code === 'NOT_SIGNED_IN') return {}
    return { unreachable: { code, message } }
  })
  await context.note(access, { unreachable: undefined, ...found })
}

async function examine(context: AccessContext, access: Access): Promise<Findings> {
  const upstream = upstreamOf(context, access)
  const send = withinTime(upstream.fetch)

  async function ask(token?: string) {
    const statuses: number[] = []
    const fetch: Fetch = async (url, init) => {
      const response = await send(url, init)
      statuses.push(response.status)
      return response
    }
    const headers = { ...upstream.headers, ...(token && { authorization: `Bearer ${token}` }) }
    const { asksForSignIn } = await probe(upstream.url, { fetch, headers })
    if (statuses.some((status) => status >= 300 && status < 400)) {
      const message = `${upstream.name} answers with a redirect, which calls do not follow. Change its URL to the final address.`
      throw new CodedError('REDIRECT_REFUSED', message)
    }
    return { asksForSignIn, refusesToken: statuses.includes(401) }
  }

  const token = await upstream.token()
  const { asksForSignIn, refusesToken } = await ask(token)
  if (token === undefined) return { access: asksForSignIn ? 'sign_in' : 'open' }
  if (refusesToken) {
    const renewed = await upstream.renew(token)
    if ((await ask(renewed)).refusesToken) await upstream.rejected(renewed)
  }
  return {}
}
