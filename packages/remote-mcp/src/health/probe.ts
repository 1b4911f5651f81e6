import { type Fetch, isCodedError } from '@workbench/common'
import { type ProbeResult, parseChallenge, probe } from '@workbench/mcp-signins'
import { fetchWithinOrigin } from '../redirects.ts'
import { withTimeLimit } from '../servers/addresses.ts'
import { hasKey, withoutKeys } from '../servers/keys.ts'
import type { Server } from '../servers/server.ts'
import type { Authorization } from '../sign-in/tokens.ts'
import type { ServerState } from './state.ts'

interface ProbeRequest {
  server: Server
  auth: Authorization
  known: ServerState
  now: number
}

/** Asks a server for its tools, with what a call would send. Gives the change to its state. */
export async function probeServer(request: ProbeRequest): Promise<ServerState> {
  try {
    return { unreachable: undefined, ...(await askServer(request)) }
  } catch (error) {
    if (!isCodedError(error)) throw error
    const { code, message } = withoutKeys(error, request.server.spec)
    // These are about the sign-in, and its connection's status already shows them.
    if (code === 'EXPIRED' || code === 'NOT_SIGNED_IN') return { unreachable: undefined }
    return { unreachable: { code, message } }
  }
}

async function askServer({ server, auth, known, now }: ProbeRequest): Promise<ServerState> {
  const { name, spec } = server
  const limited = { name, fetch: withTimeLimit(auth.fetch) }

  async function ask(token?: string) {
    const statuses: number[] = []
    const fetch: Fetch = async (url, init) => {
      const response = await fetchWithinOrigin(limited, url, init)
      statuses.push(response.status)
      return response
    }
    const headers = { ...spec.headers, ...(token && { authorization: `Bearer ${token}` }) }
    const answer = await probe(spec.url, { fetch, headers }).catch((error): ProbeResult => {
      // Many servers refuse a key with a bare 403.
      if (token || !hasKey(spec) || error.details?.status !== 403) throw error
      return { asksForSignIn: true }
    })
    const place = { url: answer.url, isSse: answer.transport === 'sse' }
    return { ...answer, place, refusesToken: statuses.includes(401) }
  }

  const token = await auth.token()
  const { asksForSignIn, challenge = '', refusesToken, place } = await ask(token)
  if (token !== undefined) {
    if (!refusesToken) return { place }
    const renewed = await auth.renew(token)
    const again = await ask(renewed)
    if (again.refusesToken) await auth.rejected(renewed)
    return { place: again.place }
  }
  if (asksForSignIn) {
    const offersSignIn = parseChallenge(challenge).resourceMetadata !== undefined
    return { place, needsSignIn: true, refusesProbe: true, offersSignIn }
  }
  return { place, ...foundOpen(known, now) }
}

/** The change to its state once a server has listed its tools for a request with no token. */
export function foundOpen(known: ServerState, now: number): ServerState {
  return {
    needsSignIn: false,
    openAt: (known.needsSignIn === false && known.openAt) || now,
    refusesProbe: undefined,
    // A server that had refused probes has now changed its mind. One that refused only calls may not have.
    ...(known.refusesProbe && { challenge: undefined, signInProblem: undefined }),
  }
}
