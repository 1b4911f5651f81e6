import { unescape as percentDecode } from 'node:querystring'
import { hashToken } from '@workbench/common'
import type { Grant } from '@workbench/store'
import type { Context } from '../oauth/context.ts'
import { oauthError, optional } from '../oauth/protocol.ts'
import { ASSERTION_TYPE, claimedClientId, createAssertionCheck } from './assertion.ts'
import { usesSecret } from './client.ts'
import type { Clients } from './clients.ts'
import { isDocumentUrl, unverifiedId } from './documents.ts'

/** A POST to the token or revocation endpoint. */
export interface ClientRequest {
  form: URLSearchParams
  /** The `Authorization` header. */
  authorization?: string
}

const refused = (message: string) => oauthError('invalid_client', message)

function basicCredentials(header = '') {
  const encoded = /^Basic +(\S+)$/i.exec(header)?.[1] ?? ''
  const [id, secret] = Buffer.from(encoded, 'base64').toString().split(':').map(percentDecode)
  return { id, secret }
}

export function createClientAuthentication(context: Context, clients: Clients) {
  const checkAssertion = createAssertionCheck(context, clients)

  /** Gives the id of the client. `findGrant` gives the grant whose code or token the request holds. */
  return async (
    { form, authorization }: ClientRequest,
    findGrant: () => Promise<Grant | undefined>,
  ): Promise<string> => {
    const basic = basicCredentials(authorization)
    const isAssertion = optional(form, 'client_assertion_type') === ASSERTION_TYPE
    const assertion = isAssertion ? optional(form, 'client_assertion') : undefined
    const id =
      basic.id || optional(form, 'client_id') || (assertion && (await claimedClientId(assertion)))
    if (!id) throw refused('The request has no client_id.')
    // Only a grant that was made with the document needs it. The other id opens no such grant.
    if (isDocumentUrl(id) && (await findGrant())?.clientId !== id) return unverifiedId(id)
    const client = await clients.find(id)
    if (!client) throw refused('The client is unknown, or expired unused. Register again.')

    if (client.authMethod === 'private_key_jwt') {
      if (!assertion) throw refused(`Send a client_assertion of type ${ASSERTION_TYPE}.`)
      await checkAssertion(client, assertion)
    } else if (usesSecret(client)) {
      // Either place will do: clients often register one method and use the other.
      const secret = basic.secret || optional(form, 'client_secret') || ''
      if (hashToken(secret) !== client.secretHash) {
        throw refused('The client secret is missing or wrong.')
      }
    }
    return client.id
  }
}
