import { type Actor, CodedError, randomId } from '@workbench/common'
import type { Policy } from '@workbench/policy'
import type { Clients } from '../clients/clients.ts'
import { verifiedHostOf } from '../clients/documents.ts'
import { redirectHostOf } from '../clients/redirect-uri.ts'
import type { CodeBinding, Codes } from './codes.ts'
import type { Context } from './context.ts'

// Long enough to sign in to the portal first.
const REQUEST_TTL_MS = 15 * 60_000

interface ConsentRequest extends CodeBinding {
  clientId: string
  name: string
  audience: string
  state?: string
}

/** What the consent page shows. */
export interface RequestDescription {
  clientName: string
  /** Whether the name comes from a metadata document, which `clientHost` serves. */
  verified: boolean
  clientHost?: string
  redirectHost: string
  resource: string
}

export interface Decision {
  userId: string
  approve: boolean
  policy?: Policy
}

/** Where the browser goes with an answer. `iss` tells the client who gave it (RFC 9207). */
export function replyUrl(
  iss: string,
  { redirectUri, state }: Pick<ConsentRequest, 'redirectUri' | 'state'>,
  answer: Record<string, string>,
): string {
  const url = new URL(redirectUri)
  for (const [name, value] of Object.entries({ ...answer, state, iss })) {
    if (value !== undefined) url.searchParams.set(name, value)
  }
  return url.href
}

function stillOpen(request: ConsentRequest | undefined): ConsentRequest {
  if (request) return request
  const message =
    'This request has expired or been answered. Start the sign-in from the agent again.'
  throw new CodedError('AGENT_REQUEST_EXPIRED', message)
}

/** Authorization requests that wait for a person's answer. */
export interface Consent {
  /** Stores a request, and gives its id. */
  open(request: ConsentRequest): Promise<string>
  describe(id: string): Promise<RequestDescription>
  /** Answers a request, which can be done once. `redirectTo` leads back to the client. */
  decide(id: string, decision: Decision, actor: Actor): Promise<{ redirectTo: string }>
}

export function createConsent(
  { issuer, records, emit, now }: Context,
  clients: Clients,
  codes: Codes,
): Consent {
  const requests = records<ConsentRequest>('agent-request')

  return {
    async open(request) {
      const id = randomId('request')
      await requests.put(id, request, { expiresAt: now() + REQUEST_TTL_MS })
      return id
    },

    async describe(id) {
      const { clientId, name, redirectUri, audience } = stillOpen(await requests.get(id))
      const clientHost = verifiedHostOf(clientId)
      return {
        clientName: name,
        verified: clientHost !== undefined,
        clientHost,
        redirectHost: redirectHostOf(redirectUri),
        resource: issuer + audience,
      }
    },

    async decide(id, { userId, approve, policy = {} }, actor) {
      const request = stillOpen(await requests.take(id))
      if (!approve) {
        await emit?.(actor, { action: 'grant.refused', name: request.name })
        const refusal = { error: 'access_denied', error_description: 'The person said no.' }
        return { redirectTo: replyUrl(issuer, request, refusal) }
      }
      const { clientId, name, audience, redirectUri, codeChallenge } = request
      await clients.keep(clientId)
      const code = await codes.issue(
        { userId, clientId, name, audience, policy, redirectHost: redirectHostOf(redirectUri) },
        { redirectUri, codeChallenge },
      )
      await emit?.(actor, { action: 'grant.given', name, policy })
      return { redirectTo: replyUrl(issuer, request, { code }) }
    },
  }
}
